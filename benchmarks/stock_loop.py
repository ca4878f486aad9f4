"""What a product built on stock MediaPipe pays at least: OpenCV and PoseLandmarker on every frame.

python benchmarks/stock_loop.py VIDEO
"""

import sys

import cv2
import mediapipe as mp
from mediapipe.tasks.python import BaseOptions, vision

from jointwise.pose.networks import load_networks
from jointwise.pose.stock.bundle import task_bundle

options = vision.PoseLandmarkerOptions(
    BaseOptions(model_asset_buffer=task_bundle(load_networks())), running_mode=vision.RunningMode.VIDEO
)
capture = cv2.VideoCapture(sys.argv[1])
with vision.PoseLandmarker.create_from_options(options) as landmarker:
    last_ms = -1
    while (bgr := capture.read()[1]) is not None:
        last_ms = max(round(capture.get(cv2.CAP_PROP_POS_MSEC)), last_ms + 1)
        rgb = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
        landmarker.detect_for_video(mp.Image(mp.ImageFormat.SRGB, rgb), last_ms)
