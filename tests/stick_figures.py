"""Poses made from the model's 13 joints, for tests that need no picture."""

import numpy as np

from jointwise.pose.landmarks import EARS, LIMB_JOINTS
from jointwise.pose.tracks import Track
from jtgraphformer.skeletons import BODY

# In frame heights, facing the camera, so that the person's left is on the right.
_SIDES = [(0.06, 0.3), (0.08, 0.42), (0.085, 0.53), (0.04, 0.52), (0.045, 0.7), (0.045, 0.88)]
STANDING = np.array([(0.6, 0.21), *((0.6 + sign * x, y) for x, y in _SIDES for sign in (1, -1))])


def moved(**shifts):
    """The standing figure with some joints shifted. "wrist" shifts both, the right one mirrored."""
    joints = STANDING.copy()
    for name, (across, down) in shifts.items():
        for index, joint in enumerate(BODY.joints):
            if joint.endswith(name):
                joints[index] += (-across if joint.startswith("right") else across, down)
    return joints


def landmarks_of(joints):
    """[..., 13, 2] -> [..., 33, 4]."""
    landmarks = np.zeros((*joints.shape[:-2], 33, 4), np.float32)
    landmarks[..., EARS, :2], landmarks[..., LIMB_JOINTS, :2] = joints[..., :1, :], joints[..., 1:, :]
    landmarks[..., EARS + LIMB_JOINTS, 3] = 1
    landmarks[..., 17:21, :] = landmarks[..., [15, 16, 15, 16], :]
    return landmarks


def track_through(keys, rate_hz=30, jitter=0.0, person=1):
    """`keys` are the seconds since the pose before, and a pose."""
    key_times_s = np.cumsum([after_s for after_s, _ in keys])
    times_s = np.arange(0, key_times_s[-1], 1 / rate_hz)
    columns = np.array([joints.ravel() for _, joints in keys]).T
    joints = np.column_stack([np.interp(times_s, key_times_s, each) for each in columns]).reshape(-1, 13, 2)
    return Track(
        person, times_s, landmarks_of(joints + np.random.default_rng(0).normal(0, jitter, joints.shape))
    )


def _waving(arm):
    out, back = (moved(**{f"{arm}elbow": (0.07, -0.1), f"{arm}wrist": (x, -0.32)}) for x in (0.13, 0.02))
    return [(0.4, out), *[(0.25, back), (0.25, out)] * 3]


def _held(**shifts):
    return [(0.5, moved(**shifts)), (1.0, moved(**shifts))]


GESTURES = {
    "point": _held(left_elbow=(0.1, -0.12), left_wrist=(0.21, -0.23)),
    "hands on head": _held(elbow=(0.05, -0.2), wrist=(-0.05, -0.37)),
    "wave": _waving("left_"),
    "wave both": _waving(""),
    "stand": _held(),
}


def performed(name, seed, pace=1.0, size=1.0, mirrored=False, rest_s=0.6):
    """One of the `GESTURES`, from rest to rest, by a figure whose build depends on the seed."""
    build = np.random.default_rng(seed).normal(0, 0.005, STANDING.shape)
    keys = [(0, STANDING), (rest_s, STANDING), *((s / pace, pose) for s, pose in GESTURES[name])]
    keys += [(0.5 / pace, STANDING), (rest_s, STANDING)]
    placed = [(s, pose[BODY.mirror] * (-1, 1) + (1.2, 0) if mirrored else pose) for s, pose in keys]
    return track_through([(s, size * (pose + build)) for s, pose in placed], 10, 0.001 * size)
