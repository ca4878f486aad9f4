"""Writing a video with its skeletons and actions drawn in."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from jointwise.errors import JointwiseError
from jointwise.render.figures import Figure, Look
from jointwise.system import require_libraries
from jointwise.video.file import VideoFile
from jointwise.video.frame import fit_within
from jointwise.video.prefetch import prefetched
from jointwise.video.writer import writing_video
from jointwise.workflows.analysis import Analysis
from jointwise.workflows.scenes import RecordedScenes
lazy from jointwise.render.scene import annotated

MAX_SIDE_PX = 1920


def render_video(
    source: Path, analysis: Analysis, out: Path, on_progress: Callable[[float], None] | None = None
) -> None:
    """Needs no display. `on_progress` gets the share done, and may raise to stop the work."""
    scenes = RecordedScenes(analysis.tracks, analysis.segments())
    render_figures(source, scenes.figures_at, Look(), out, on_progress)


def render_figures(
    source: Path,
    figures_at: Callable[[float], list[Figure]],
    look: Look,
    out: Path,
    on_progress: Callable[[float], None] | None = None,
) -> None:
    refuse_to_overwrite(source, out)
    require_libraries()

    video = VideoFile(source)
    info = video.info
    size = fit_within(info.width, info.height, MAX_SIDE_PX)
    # A skeleton-only video is made to hide who is in it, and a voice would tell.
    with (
        writing_video(out, size, sound_from=source if look.picture else None) as writer,
        closing(prefetched(video.frames(side_px=MAX_SIDE_PX))) as frames,
    ):
        for frame in frames:
            writer.write(annotated(frame, figures_at(frame.time_s), look))
            if on_progress:
                on_progress(min(frame.time_s / info.duration_s, 1.0))


def refuse_to_overwrite(source: Path, out: Path) -> None:
    if out.exists() and source.exists() and out.samefile(source):
        raise JointwiseError(f"{out} is the video itself. Choose another name.")
