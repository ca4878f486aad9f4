"""Tracks on disk, keyed by the video's content and the pose settings. No picture is stored."""

import hashlib
import json
import os
import zipfile
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

import numpy as np

from jointwise.folders import cache_folder
from jointwise.pose.networks import load_networks, named_location
from jointwise.pose.settings import PoseSettings
from jointwise.pose.tracks import Track, VideoTracks
from jointwise.video.file import VideoInfo
from jtgraphformer.files import replacing

LIMIT_BYTES = 2 * 2**30
# Raise this whenever the same video and settings would give other tracks.
POSE_VERSION = 1


def content_digest(path: Path) -> str:
    status = path.stat()
    return _digest(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(8)
def _digest(path: Path, _version: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def settings_digest(settings: PoseSettings) -> str:
    digest = hashlib.sha256(f"{POSE_VERSION} {settings.engine} {settings.max_people}".encode())
    if location := settings.networks or named_location():
        networks = load_networks(location)
        digest.update(networks.detector + networks.landmarker)
    return digest.hexdigest()[:16]


class PoseCache:
    """Past its limit it drops the entries used longest ago. Its failures only ever cost time."""

    def __init__(self, folder: Path | None = None, limit_bytes: int = LIMIT_BYTES) -> None:
        self.folder = folder or cache_folder() / "poses"
        self.limit_bytes = limit_bytes
        self._known_bytes: int | None = None

    def get(self, key: str) -> VideoTracks | None:
        path = self.folder / f"{key}.npz"
        try:
            with path.open("rb") as file, np.load(file) as entry:
                video = VideoInfo(**json.loads(entry["video"].item()))
                people = entry["people"].tolist()
                tracks = [
                    Track(id_, entry[f"times_{id_}"], entry[f"landmarks_{id_}"], float(entry[f"scale_{id_}"]))
                    for id_ in people
                ]
        except OSError, EOFError, KeyError, RuntimeError, TypeError, ValueError, zipfile.BadZipFile:
            return None
        with suppress(OSError):
            os.utime(path)
        return VideoTracks(video, tracks)

    def put(self, key: str, found: VideoTracks) -> None:
        arrays = {
            "video": np.array(json.dumps(asdict(found.video))),
            "people": np.array([track.person for track in found.tracks], int),
        }
        for track in found.tracks:
            arrays |= {f"times_{track.person}": track.times_s, f"landmarks_{track.person}": track.landmarks}
            arrays[f"scale_{track.person}"] = np.array(track.time_scale)
        path = self.folder / f"{key}.npz"
        with suppress(OSError):
            with replacing(path) as partial, partial.open("wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
            # A running total, since listing the folder for each of thousands of clips would be quadratic.
            known = self._known_bytes
            self._known_bytes = self.size_bytes() if known is None else known + path.stat().st_size
            if self._known_bytes > self.limit_bytes:
                self._shrink_to(int(0.9 * self.limit_bytes))

    def size_bytes(self) -> int:
        return sum(status.st_size for _, status in self._entries())

    def clear(self) -> None:
        self._shrink_to(-1)

    def _shrink_to(self, size_bytes: int) -> None:
        entries = sorted(self._entries(), key=lambda entry: entry[1].st_mtime_ns)
        self._known_bytes = sum(status.st_size for _, status in entries)
        for path, status in entries:
            if self._known_bytes <= size_bytes:
                break
            path.unlink(missing_ok=True)
            self._known_bytes -= status.st_size

    def _entries(self) -> list[tuple[Path, os.stat_result]]:
        entries = []
        for path in self.folder.glob("*"):
            with suppress(FileNotFoundError):  # Another process shares the folder.
                entries.append((path, path.stat()))
        return entries
