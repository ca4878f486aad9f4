"""The landmark network: the pose in a region, and where to look next."""

from dataclasses import dataclass

import cv2
import numpy as np

from jointwise.pose.landmarks import LIMB_JOINTS, NOSE, Pose
from jointwise.pose.tuned.region import Region
from jointwise.pose.tuned.runtime import SquareNetwork
from jointwise.video.frame import Frame

_POINTS = 39  # The 33 landmarks, two that frame the body, and four that are not used.
_HEAT_SIDE = 64
_PATCH = np.arange(-3, 4)
_EACH_POINT = np.arange(_POINTS)[:, None, None]
_BODY = np.isin(np.arange(33), [NOSE, *LIMB_JOINTS])


@dataclass(frozen=True, eq=False)
class Sighting:
    """`sharpness` is the mean heat-map peak of the body's joints, which is low where the network guesses."""

    pose: Pose
    presence: float
    sharpness: float
    region: Region


class Landmarker:
    def __init__(self, tflite: bytes, threads: int, lanes: int) -> None:
        sizes = [_POINTS * 5, 1, _HEAT_SIDE**2 * _POINTS]
        self._network = SquareNetwork(tflite, sizes, 0.0, 255.0, threads, lanes)

    def look(self, frame: Frame, region: Region) -> Sighting:
        return self.look_at_each(frame, [region])[0]

    def look_at_each(self, frame: Frame, regions: list[Region]) -> list[Sighting]:
        outputs = self._network.run(frame, regions, cv2.BORDER_REPLICATE)
        return [self._sighting(frame, region, *own) for region, own in zip(regions, outputs, strict=True)]

    def _sighting(
        self, frame: Frame, region: Region, values: np.ndarray, presence: np.ndarray, heat: np.ndarray
    ) -> Sighting:
        values = values.reshape(_POINTS, 5)
        unit = values[:, :3] / self._network.side_px
        refined, peaks = _refine(unit[:, :2], heat.reshape(_HEAT_SIDE, _HEAT_SIDE, _POINTS))
        points = region.to_frame(refined)
        landmarks = np.column_stack([points, unit[:, 2] * region.side, _sigmoid(values[:, 3])])
        pose = Pose.in_frame(landmarks[:33], frame.aspect)
        body = _BODY & pose.seen
        sharpness = float(peaks[:33][body].mean()) if body.any() else 0.0
        return Sighting(pose, float(presence[0]), sharpness, Region.around_body(points[33], points[34]))


def _refine(points: np.ndarray, heat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Move each point to the weighted mean of its 7×7 patch of the heat map, where that has a peak."""
    cells = np.floor(points * _HEAT_SIDE).astype(np.intp)
    columns, rows = cells[:, 0, None, None] + _PATCH, cells[:, 1, None, None] + _PATCH[:, None]
    inside = (columns >= 0) & (columns < _HEAT_SIDE) & (rows >= 0) & (rows < _HEAT_SIDE)
    weights = _sigmoid(heat[rows % _HEAT_SIDE, columns % _HEAT_SIDE, _EACH_POINT]) * inside
    peaks = weights.max((1, 2))
    means = np.column_stack([(weights * columns).sum((1, 2)), (weights * rows).sum((1, 2))])
    means /= _HEAT_SIDE * np.maximum(weights.sum((1, 2)), 1e-9)[:, None]
    return np.where((peaks >= 0.5)[:, None] & inside[:, 3, 3, None], means, points), peaks


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
