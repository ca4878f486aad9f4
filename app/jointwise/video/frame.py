"""A picture and its time."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

# The pose networks see at most 256 pixels of a person, so more than this only costs time.
WORKING_SIDE_PX = 1280
THUMBNAIL_HEIGHT_PX = 48


@dataclass(frozen=True, eq=False)
class Frame:
    """An upright picture with square pixels: uint8 RGB, [height, width, 3], contiguous."""

    time_s: float
    rgb: np.ndarray

    def __post_init__(self) -> None:
        if self.rgb.dtype != np.uint8 or self.rgb.ndim != 3 or self.rgb.shape[2] != 3 or not self.rgb.size:
            raise ValueError(
                f"A frame is uint8 RGB of shape [height, width, 3], not {self.rgb.dtype} {self.rgb.shape}."
            )
        # MediaPipe and Qt silently misread padded rows.
        object.__setattr__(self, "rgb", np.ascontiguousarray(self.rgb))

    @property
    def width(self) -> int:
        return self.rgb.shape[1]

    @property
    def height(self) -> int:
        return self.rgb.shape[0]

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @cached_property
    def thumbnail(self) -> np.ndarray:
        """A tiny copy, averaged so that sensor noise does not look like change."""
        width = max(round(THUMBNAIL_HEIGHT_PX * self.aspect), 1)
        # A whole-number ratio puts INTER_AREA on its fast path.
        coarse = cv2.resize(self.rgb, (2 * width, 2 * THUMBNAIL_HEIGHT_PX), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(coarse, (width, THUMBNAIL_HEIGHT_PX), interpolation=cv2.INTER_AREA)


def fit_within(width: float, height: float, side_px: int | None) -> tuple[int, int]:
    """The size after shrinking, if need be, so that neither side exceeds `side_px`."""
    scale = min(1.0, side_px / max(width, height)) if side_px else 1.0
    return max(round(width * scale), 1), max(round(height * scale), 1)
