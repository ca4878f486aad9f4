"""The detector network: where in a tile there may be people."""

from dataclasses import dataclass

import cv2
import numpy as np

from jointwise.pose.tuned.region import Region
from jointwise.pose.tuned.runtime import SquareNetwork
from jointwise.video.frame import Frame

# Cells along a side, and anchors in each, for strides 8, 16 and 32.
_ANCHORS = np.concatenate(
    [
        np.repeat((np.mgrid[:cells, :cells][::-1].reshape(2, -1).T + 0.5) / cells, count, axis=0)
        for cells, count in ((28, 2), (14, 2), (7, 6))
    ]
)
# Lower than MediaPipe's 0.5, because the landmark network confirms every find.
_MIN_SCORE = 0.3
_MIN_LOGIT = np.log(_MIN_SCORE / (1 - _MIN_SCORE))


@dataclass(frozen=True, eq=False)
class Detection:
    score: float
    face: np.ndarray
    region: Region


class Detector:
    def __init__(self, tflite: bytes, threads: int) -> None:
        self._network = SquareNetwork(tflite, [len(_ANCHORS) * 12, len(_ANCHORS)], 127.5, 127.5, threads)

    def detect(self, frame: Frame, tile: Region) -> list[Detection]:
        """The best first. Anchors that see the same face are averaged."""
        ((values, logits),) = self._network.run(frame, [tile], cv2.BORDER_CONSTANT)
        hits = np.flatnonzero(logits > _MIN_LOGIT)
        scores = 1 / (1 + np.exp(-logits[hits]))
        # Pairs: the face's centre, its size, the hips, the rim, and two points that are not used.
        pairs = values.reshape(-1, 6, 2)[hits] / self._network.side_px
        face_sides = pairs[:, 1].max(1)
        points = pairs[:, [0, 2, 3]] + _ANCHORS[hits, None]
        detections = []
        while scores.any():
            best = scores.argmax()
            same = np.hypot(*(points[:, 0] - points[best, 0]).T) <= 0.6 * abs(face_sides[best])
            face, hips, rim = tile.to_frame(np.average(points, axis=0, weights=scores * same))
            detections.append(Detection(float(scores[best]), face, Region.around_body(hips, rim)))
            scores[same] = 0
        return detections
