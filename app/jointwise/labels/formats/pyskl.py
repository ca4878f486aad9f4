"""The skeleton pickle of PYSKL and MMAction2. It is written and never read, since a pickle can run code."""

import io
import pickle
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from jointwise.pose.landmarks import LANDMARK_NAMES
from jointwise.video.file import VideoInfo

_PARTS = ("eye", "ear", "shoulder", "elbow", "wrist", "hip", "knee", "ankle")
_COCO_NAMES = ("nose", *(f"{side}_{part}" for part in _PARTS for side in ("left", "right")))
_COCO = [LANDMARK_NAMES.index(name) for name in _COCO_NAMES]
_ONE_VIDEO_IN_VAL_OF = 5


@dataclass(frozen=True, eq=False)
class Sample:
    """`landmarks` is [people, frames, 33, 4], each row as in `Pose`."""

    id: str
    video: str
    action: str
    info: VideoInfo
    landmarks: np.ndarray


class _Pickler(pickle.Pickler):
    """NumPy 2 names its arrays by a module that NumPy 1, which PYSKL needs, does not have."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, np.ndarray):
            return np.ndarray, (value.shape, value.dtype.str, bytearray(value.tobytes()))
        return NotImplemented


def write(samples: list[Sample]) -> bytes:
    """A video's name decides its split, so it stays there as more are labelled."""
    classes = sorted({sample.action for sample in samples})
    split: dict[str, list[str]] = {"train": [], "val": [], "all": [sample.id for sample in samples]}
    annotations = []
    for sample in samples:
        held_out = zlib.crc32(sample.video.encode(errors="replace")) % _ONE_VIDEO_IN_VAL_OF == 0
        split["val" if held_out else "train"].append(sample.id)
        joints, shape = (
            sample.landmarks[:, :, _COCO].astype(np.float32),
            (sample.info.height, sample.info.width),
        )
        annotations.append(
            {
                "frame_dir": sample.id,
                "label": classes.index(sample.action),
                "total_frames": joints.shape[1],
                "img_shape": shape,
                "original_shape": shape,
                "keypoint": joints[..., :2] * sample.info.height * (joints[..., 3:] > 0),
                "keypoint_score": joints[..., 3],
            }
        )
    out = io.BytesIO()
    _Pickler(out, protocol=4).dump({"split": split, "annotations": annotations, "classes": classes})
    return out.getvalue()
