"""Analysing many videos into a folder of results, on this machine or on a cluster."""
