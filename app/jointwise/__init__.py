"""Recognise human actions in a webcam or a video, on your own machine."""
