"""The clips and spans that a grid shows."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from jointwise.labels.label import Clip, Label, Video
from jointwise.labels.sheet import MODEL
from jointwise.video.file import VideoFile
from jointwise.video.frame import Frame

_PREVIEW_SIDE_PX = 256
_PREVIEW_RATE_HZ = 12.5
_PREVIEW_FRAMES = 48
_PREVIEW_MOST_S = 12.0


@dataclass(frozen=True)
class Cell:
    """`span` says what is shown, and its action is what the model proposes, or "" for nothing."""

    video: Video
    span: Label

    @property
    def key(self) -> tuple[int, float, float | None]:
        """Cells with the same key show the same pictures."""
        return self.video.id, self.span.start_s, self.span.end_s

    def labels_in(self, clip: Clip) -> list[Label]:
        if self.span.id and self.span.source != MODEL:  # It stands for one label, whatever else overlaps it.
            own = (self.span.start_s, self.span.end_s, self.span.place)
            return [each for each in clip.labels if (each.start_s, each.end_s, each.place) == own]
        if self.span.end_s is None:
            return clip.labels
        half_s = (self.span.end_s - self.span.start_s) / 2
        return [
            each
            for each in clip.labels
            if each.overlap_s(self.span) >= half_s and clip.speaks_for(each, self.span)
        ]


@dataclass(frozen=True)
class Page:
    title: str
    cells: list[Cell]


def preview(folder: Path, cell: Cell) -> list[Frame]:
    """A few small frames to loop. Of a long span, they show the start."""
    start_s, known_s = cell.span.start_s, cell.video.info.duration_s if cell.video.info else _PREVIEW_MOST_S
    end_s = min(cell.span.end_s or known_s, start_s + _PREVIEW_MOST_S)
    rate_hz = min(_PREVIEW_RATE_HZ, _PREVIEW_FRAMES / max(end_s - start_s, 0.1))
    shown: list[Frame] = []
    video = VideoFile(folder / cell.video.name, decoder_threads=1)
    with closing(video.frames(start_s=start_s, rate_hz=rate_hz, side_px=_PREVIEW_SIDE_PX)) as frames:
        for frame in frames:
            if shown and frame.time_s >= end_s:
                break
            shown.append(frame)
    return shown
