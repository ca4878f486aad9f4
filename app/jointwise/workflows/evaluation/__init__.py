"""Measuring a model on labelled videos, or on 3D motion through the virtual camera."""
