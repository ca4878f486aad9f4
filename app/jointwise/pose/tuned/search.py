"""Choosing where to look for new people, a few tiles a frame.

The budget is counted in video time, so that an analysis is repeatable. It goes first to tiles whose
picture has changed away from the people already followed, so a still room costs little.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from jointwise.pose.landmarks import Pose
from jointwise.pose.tuned.region import Region
from jointwise.video.frame import THUMBNAIL_HEIGHT_PX, Frame

_LOOKS_A_SECOND = 20.0
_LOOKS_A_SECOND_WHILE_FOLLOWING = 14.0
_MOST_LOOKS_A_FRAME = 3.0
# Shadows or a moving camera change every tile all the time. So while it follows anybody, the search
# keeps a reserve of one look a tile, which fills only this fast.
_RESERVE_LOOKS_A_SECOND = 3.0
_STILL_TILE_WAIT_S = 8.0
_CHANGED_LEVELS = 14
_CHANGED_CELLS = 3
_RECENT_S = 0.5
# Sides and overlaps in frame heights. A person 0.15 high always lies whole in one small tile.
_TILE_SIZES = ((1.0, 0.4), (0.58, 0.15))


@dataclass
class _Tile:
    region: Region
    cells: tuple[slice, slice]
    # How long it waits between looks while it changes: with nobody in view, and with somebody.
    waits_s: tuple[float, float]
    looked_s: float = -1e3
    changed: bool = True


class Search:
    def __init__(self, first: Frame) -> None:
        self._tiles = _tiles(first.aspect)
        self._settled = first.thumbnail.copy()
        self._changed_s = np.full(first.thumbnail.shape[:2], -np.inf)
        self._time_s = first.time_s
        self._looks = _MOST_LOOKS_A_FRAME
        self._reserve = float(len(self._tiles))

    def tiles_due(self, frame: Frame, followed: list[Pose]) -> list[Region]:
        rate_hz = _LOOKS_A_SECOND_WHILE_FOLLOWING if followed else _LOOKS_A_SECOND
        elapsed_s, self._time_s = frame.time_s - self._time_s, frame.time_s
        self._looks = min(self._looks + rate_hz * elapsed_s, _MOST_LOOKS_A_FRAME)
        refill = _RESERVE_LOOKS_A_SECOND * elapsed_s if followed else math.inf
        self._reserve = min(self._reserve + refill, len(self._tiles))
        changes = self._changes(frame, followed)
        self._changed_s[changes] = frame.time_s
        for tile in self._tiles:
            enough = _CHANGED_CELLS * (2 if followed else 1)
            tile.changed |= int(np.count_nonzero(changes[tile.cells])) >= enough

        def overdue(tile: _Tile) -> float:
            wait_s = tile.waits_s[bool(followed)] if tile.changed else _STILL_TILE_WAIT_S
            return (frame.time_s - tile.looked_s) / wait_s

        due = sorted((tile for tile in self._tiles if overdue(tile) >= 1), key=overdue, reverse=True)
        due = due[: int(min(self._looks, self._reserve) + 1e-6)]
        self._looks -= len(due)
        self._reserve -= len(due)
        for tile in due:
            tile.looked_s, tile.changed = frame.time_s, False
        return [tile.region for tile in due]

    def moving_share(self, box: np.ndarray) -> float:
        """How much of the box has just changed, leaving out what the followed people did."""
        recent = self._changed_s[_cells(*box)] > self._time_s - _RECENT_S
        return float(recent.mean()) if recent.size else 0.0

    def _changes(self, frame: Frame, followed: list[Pose]) -> np.ndarray:
        difference = cv2.absdiff(frame.thumbnail, self._settled)
        changes = np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2])
        changes = changes > _CHANGED_LEVELS
        np.copyto(self._settled, frame.thumbnail, where=changes[..., None])
        for pose in followed:
            changes[_cells(*(pose.box + 0.35 * pose.size * np.array([-1, -1, 1, 1])))] = False
        return changes


def _tiles(aspect: float) -> list[_Tile]:
    def tile(x: float, y: float, side: float, waits_s: tuple[float, float]) -> _Tile:
        return _Tile(
            Region(x, y, side), _cells(x - side / 2, y - side / 2, x + side / 2, y + side / 2), waits_s
        )

    whole = max(aspect, 1.0)
    tiles = [tile(aspect / 2, 0.5, whole, (0.15, 0.45))]
    for side, overlap in _TILE_SIZES:
        if side < 0.8 * whole:
            columns, rows = _centres(aspect, side, overlap), _centres(1.0, side, overlap)
            tiles += [tile(x, y, side, (0.35, 0.55)) for y in rows for x in columns]
    return tiles


def _centres(length: float, side: float, overlap: float) -> list[float]:
    count = math.ceil((length - side) / (side - overlap) - 1e-6) + 1
    return np.linspace(side / 2, length - side / 2, count).tolist() if count > 1 else [length / 2]


def _cells(left: float, top: float, right: float, bottom: float) -> tuple[slice, slice]:
    def span(start: float, end: float) -> slice:
        return slice(max(int(start * THUMBNAIL_HEIGHT_PX), 0), max(math.ceil(end * THUMBNAIL_HEIGHT_PX), 0))

    return span(top, bottom), span(left, right)
