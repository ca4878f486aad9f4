"""Labelling a folder: what the Label workspace does, without its widgets."""
