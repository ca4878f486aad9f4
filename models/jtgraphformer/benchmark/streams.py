"""3D joints to input: joints, bones, and the motion of each."""

import torch
from torch import Tensor

from jtgraphformer.skeletons import Skeleton
from jtgraphformer.variants import Stream

# So that each stream is about as large as the joints.
_BONE_GAIN, _MOTION_GAIN = 3.0, 5.0
_POSTURE_GAIN = 1.5
_COMBINED = (Stream.ALL, Stream.AS_FILMED)
SPINE = 1


def channels_of(stream: str) -> int:
    return 12 if stream in _COMBINED else 3


def stream_of(skeleton: Skeleton, stream: str, xyz: Tensor) -> Tensor:
    """[batch, frames, bodies·joints, 3] -> [batch, frames, bodies·joints, channels]"""
    parent_of = {child: parent for parent, child in skeleton.bones}
    parents = [parent_of.get(joint, joint) for joint in range(len(skeleton.joints))]
    bodies = xyz.unflatten(2, (-1, len(parents)))
    bones, posture = ((bodies - bodies[:, :, :, origins]).flatten(2, 3) for origins in (parents, [SPINE]))
    bones = _BONE_GAIN * bones
    joint_motion, bone_motion = (_MOTION_GAIN * x.diff(dim=1, append=x[:, -1:]) for x in (xyz, bones))
    streams: dict[str, Tensor] = {
        Stream.JOINT: _POSTURE_GAIN * posture if stream == Stream.AS_FILMED else xyz,
        Stream.BONE: bones,
        Stream.JOINT_MOTION: joint_motion,
        Stream.BONE_MOTION: bone_motion,
    }
    return torch.cat(list(streams.values()), 3) if stream in _COMBINED else streams[stream]
