"""One video's share of a batch, and whether an earlier run has done it already."""

import hashlib
import os
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from jointwise.labels.result import Provenance, Result, ResultFileError
from jointwise.pose.cache import content_digest, settings_digest
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec

RESULT = ".json"
RENDER = ".annotated.mp4"
POSES_CSV = ".poses.csv"
POSES_NPZ = ".poses.npz"


@dataclass(frozen=True)
class Job:
    """`name` is the video's path below `out`. `extras` are the endings of the files beside its result."""

    video: Path
    name: str
    out: Path
    extras: tuple[str, ...]
    settings: Settings
    recipe: str

    def output(self, ending: str) -> Path:
        return self.out / f"{self.name}{ending}"

    def provenance(self) -> Provenance:
        status = self.video.stat()
        return Provenance(
            content_digest(self.video),
            status.st_size,
            status.st_mtime_ns,
            _location(self.video),
            self.recipe,
            list(self.extras),
        )

    def earlier_result(self) -> Result | None:
        """The result on disk, if doing this job again would give the same."""
        result = _stored(self.output(RESULT))
        made_from = result and result.made_from
        if not made_from or made_from.recipe != self.recipe:
            return None
        if not all(ending in made_from.extras and self.output(ending).is_file() for ending in self.extras):
            return None
        return result if _is_same_content(self.video, made_from) else None


def recipe_of(settings: Settings) -> str:
    """A digest of all that decides a result, but for the video."""
    model = settings.model or BUILT_IN_MODEL
    ModelSpec.read(model)  # For its clear messages.
    parts = [version("jointwise"), content_digest(model), settings_digest(settings.pose), settings.time_scale]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def holds_another_video(result_file: Path, video: Path) -> bool:
    """Whether that result came from a namesake of `video`: other content, in another place."""
    result = _stored(result_file)
    made_from = result and result.made_from
    return bool(
        made_from and made_from.location != _location(video) and not _is_same_content(video, made_from)
    )


def _stored(result_file: Path) -> Result | None:
    try:
        return Result.read(result_file)
    except OSError, ResultFileError:
        return None


def _is_same_content(video: Path, made_from: Provenance) -> bool:
    try:
        status = video.stat()
        if status.st_size != made_from.video_bytes:
            return False
        # Reading a whole archive just to resume would take hours, so an untouched file is trusted.
        untouched = status.st_mtime_ns == made_from.video_modified_ns and made_from.location == _location(
            video
        )
        return untouched or content_digest(video) == made_from.video_sha256
    except OSError:
        return False


def _location(video: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(video))).hexdigest()[:16]
