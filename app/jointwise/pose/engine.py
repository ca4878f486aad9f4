"""The interface of a pose engine."""

from typing import Protocol

from jointwise.pose.landmarks import Pose
from jointwise.video.frame import Frame


class PoseEngine(Protocol):
    def find(self, frame: Frame) -> list[Pose]:
        """The poses in this frame, in no set order. Frames come in order of time."""

    def reset(self) -> None:
        """Forget earlier frames: the next one starts another scene or video."""

    def close(self) -> None: ...
