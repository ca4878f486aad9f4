"""Data sets, the virtual camera, augmentation, the training loop and metrics."""
