"""Frames in, tracked people out."""
