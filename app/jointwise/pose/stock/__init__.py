"""The reference engine: the mediapipe package's PoseLandmarker."""
