"""PoseLandmarker behind the engine interface."""

import mediapipe as mp
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from jointwise.pose.landmarks import Pose
from jointwise.pose.networks import PoseNetworks
from jointwise.pose.stock.bundle import task_bundle
from jointwise.video.frame import Frame


class StockEngine:
    def __init__(self, networks: PoseNetworks, max_people: int) -> None:
        self._options = vision.PoseLandmarkerOptions(
            BaseOptions(model_asset_buffer=task_bundle(networks)),
            running_mode=vision.RunningMode.VIDEO,
            num_poses=max_people,
        )
        self._landmarker = vision.PoseLandmarker.create_from_options(self._options)
        self._last_ms = -1

    def find(self, frame: Frame) -> list[Pose]:
        self._last_ms = max(round(frame.time_s * 1000), self._last_ms + 1)  # It must rise strictly.
        found = self._landmarker.detect_for_video(mp.Image(mp.ImageFormat.SRGB, frame.rgb), self._last_ms)
        to_heights = np.array([frame.aspect, 1, frame.aspect, 1])
        return [
            Pose.in_frame(to_heights * [(p.x, p.y, p.z, p.visibility) for p in landmarks], frame.aspect)
            for landmarks in found.pose_landmarks
        ]

    def reset(self) -> None:
        if self._last_ms >= 0:
            self._landmarker.close()
            self._landmarker = vision.PoseLandmarker.create_from_options(self._options)
            self._last_ms = -1

    def close(self) -> None:
        self._landmarker.close()
