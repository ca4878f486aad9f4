"""Overlays, painted with QtGui alone, for the window and for written video."""
