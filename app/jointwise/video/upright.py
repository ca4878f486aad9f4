"""From a decoded picture to what a player would show."""

import math

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from jointwise.video.frame import fit_within

_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class Converter:
    """Keeps FFmpeg's tables from one picture to the next, so it serves one thread."""

    def __init__(self) -> None:
        self._shrinker, self._colourer = VideoReformatter(), VideoReformatter()

    def rgb(self, picture: av.VideoFrame, width: int, height: int) -> np.ndarray:
        if height < picture.height and picture.format.name.startswith("yuv"):
            # Each step alone has a fast path. Both in one call take three times as long.
            eight_bit = "yuv420p" if picture.format.components[0].bits > 8 else None
            picture = self._shrinker.reformat(picture, width, height, eight_bit, threads=1)
        return self._colourer.reformat(picture, width, height, "rgb24", threads=1).to_ndarray()


class Upright:
    """Turns, mirrors and stretches a video's pictures as its first one says. PyAV applies none of these."""

    def __init__(self, first: av.VideoFrame, pixel_aspect: float) -> None:
        # Past these bounds the tag is damaged, and would ask for an enormous picture.
        self._pixel_aspect = pixel_aspect if 0.1 <= pixel_aspect <= 10 else 1.0
        self._stored_size = (max(round(first.width * self._pixel_aspect), 1), first.height)
        matrix = first.side_data.get("DISPLAYMATRIX")
        a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
        # `rotation` reads a front camera's mirror image as half a turn.
        self._mirrored = a * d - b * c < 0
        self._degrees = round(math.degrees(math.atan2(-b, -a if self._mirrored else a)) / 90) * 90 % 360

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._stored_size
        return (height, width) if self._degrees % 180 else (width, height)

    def rgb(self, picture: av.VideoFrame, converter: Converter, side_px: int | None) -> np.ndarray:
        width, height = fit_within(*self._stored_size, side_px)
        # A video call's picture can change shape midway. It gets black bars, not a stretch.
        wider = (
            picture.width
            * self._pixel_aspect
            / picture.height
            / (self._stored_size[0] / self._stored_size[1])
        )
        wider = 1.0 if abs(wider - 1) < 0.02 else wider
        inner = max(round(width * min(wider, 1)), 1), max(round(height / max(wider, 1)), 1)
        rgb = converter.rgb(picture, *inner)
        if wider != 1:
            across, down = width - inner[0], height - inner[1]
            rgb = np.pad(rgb, [(down // 2, down - down // 2), (across // 2, across - across // 2), (0, 0)])
        rgb = cv2.rotate(rgb, _TURNS[self._degrees]) if self._degrees else rgb
        return cv2.flip(rgb, 1) if self._mirrored else rgb
