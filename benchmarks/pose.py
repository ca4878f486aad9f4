"""The tuned engine against PoseLandmarker, on the same frames: time a frame, and the gap between them.

python benchmarks/pose.py VIDEO_OR_FOLDER [--frames 300]
"""

import argparse
import time
from itertools import islice
from pathlib import Path

import numpy as np

from jointwise.pose.landmarks import HIPS, SHOULDERS
from jointwise.pose.opening import open_engine
from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.threads import ThreadBudget
from jointwise.video.discovery import find_videos
from jointwise.video.file import VideoFile


def gap(reference, poses):
    """The median distance of the landmarks in view, in torso lengths, to the nearest of `poses`."""
    torso = np.hypot(*(reference.points[SHOULDERS].mean(0) - reference.points[HIPS].mean(0)))
    return min(np.median(np.hypot(*(p.points - reference.points)[reference.seen].T)) for p in poses) / torso


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--frames", type=int, default=300, help="at most this many of each video")
    given = parser.parse_args()
    engines = {
        "PoseLandmarker, one person": open_engine(PoseSettings(EngineName.MEDIAPIPE, max_people=1)),
        "tuned, up to six people": open_engine(PoseSettings(), ThreadBudget().recorded_pose),
    }
    took_s, gaps, count = dict.fromkeys(engines, 0.0), [], 0
    for path in find_videos(given.path) if given.path.is_dir() else [given.path]:
        frames, found = list(islice(VideoFile(path).frames(), given.frames)), []
        count += len(frames)
        for name, engine in engines.items():
            engine.reset()
            started_s = time.perf_counter()
            found.append([engine.find(frame) for frame in frames])
            took_s[name] += time.perf_counter() - started_s
        pairs = zip(*found, strict=True)
        gaps += [gap(stock[0], tuned) for stock, tuned in pairs if stock and tuned and stock[0].seen.any()]
    for name, engine in engines.items():
        engine.close()
        print(f"{name}: {1000 * took_s[name] / count:.1f} ms a frame")
    print(f"Ratio: {np.divide(*took_s.values()):.2f}")
    print(f"Median gap on {len(gaps)} of {count} frames: {np.median(gaps):.1%} of the torso")


if __name__ == "__main__":
    main()
