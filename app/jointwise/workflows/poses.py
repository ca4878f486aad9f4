"""Finding the people in recorded videos, through the cache."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from jointwise.pose.cache import PoseCache, content_digest, settings_digest
from jointwise.pose.engine import PoseEngine
from jointwise.pose.opening import open_engine
from jointwise.pose.tracker import Tracker
from jointwise.pose.tracks import Track, TrackRecorder, VideoTracks
from jointwise.video.container import check_readable
from jointwise.video.file import VideoFile, VideoInfo
from jointwise.video.prefetch import prefetched
from jointwise.workflows.settings import Settings

# The built-in model's rate. It is fixed, so that every model can use the same cached poses.
POSE_RATE_HZ = 10.0


@dataclass(frozen=True)
class PoseProgress:
    """`tracks` copies everything found so far, so call it only now and then."""

    video: VideoInfo
    done_s: float
    tracks: Callable[[], list[Track]]


class PoseFinder:
    """Holds one engine, opened when a video first needs it. It serves one thread at a time."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._settings_digest = settings_digest(settings.pose)
        self._cache = PoseCache()
        self._engine: PoseEngine | None = None

    def find(self, path: Path, on_progress: Callable[[PoseProgress], None] | None = None) -> VideoTracks:
        """`on_progress` is called for each frame that is looked at, and may raise to stop the work."""
        check_readable(path)
        key = f"{content_digest(path)}-{self._settings_digest}-{self._settings.time_scale:g}"
        if (found := self._cache.get(key)) is None:
            found = self._track(path, on_progress)
            self._cache.put(key, found)
        return found

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _track(self, path: Path, on_progress: Callable[[PoseProgress], None] | None) -> VideoTracks:
        video = VideoFile(path, self._settings.threads.decoder)
        self._engine = self._engine or open_engine(self._settings.pose, self._settings.threads.recorded_pose)
        time_scale = self._settings.time_scale
        tracker, recorder, expected = Tracker(self._engine), TrackRecorder(time_scale), video.info
        with closing(prefetched(video.frames(rate_hz=POSE_RATE_HZ * time_scale))) as frames:
            for frame in frames:
                recorder.add(frame.time_s, tracker.update(replace(frame, time_s=frame.time_s * time_scale)))
                if on_progress:
                    on_progress(PoseProgress(expected, frame.time_s, recorder.tracks))
        return VideoTracks(video.info, recorder.tracks())
