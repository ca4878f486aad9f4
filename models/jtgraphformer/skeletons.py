"""Joint layouts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skeleton:
    """`bones` are pairs of indices into `joints`.

    `parts` are the trunk, the arms and the legs. They are equally long and hold every joint, some twice.
    """

    joints: tuple[str, ...]
    bones: tuple[tuple[int, int], ...]
    parts: tuple[tuple[int, ...], ...] = ()

    @property
    def mirror(self) -> list[int]:
        """For each joint, the same joint on the other side."""
        other = {"left": "right", "right": "left"}
        names = ("_".join(other.get(word, word) for word in name.split("_")) for name in self.joints)
        return [self.joints.index(name) for name in names]


def _both_sides(*parts: str) -> tuple[str, ...]:
    return tuple(f"{side}_{part}" for part in parts for side in ("left", "right"))


HEAD = 0
SHOULDERS, ELBOWS, WRISTS, HIPS, KNEES, ANKLES = ([first, first + 1] for first in range(1, 13, 2))
BODY = Skeleton(
    ("head", *_both_sides("shoulder", "elbow", "wrist", "hip", "knee", "ankle")),
    (
        *((0, 1), (0, 2), (1, 2), (1, 7), (2, 8), (7, 8)),
        *((1, 3), (3, 5), (2, 4), (4, 6), (7, 9), (9, 11), (8, 10), (10, 12)),
    ),
    ((0, 1, 2), (1, 3, 5), (2, 4, 6), (7, 9, 11), (8, 10, 12)),
)
_KINECT_LIMBS = [(first + step, first + step + 1) for first in (4, 8, 12, 16) for step in range(3)]
KINECT_V1 = Skeleton(
    (
        *("hip_centre", "spine", "shoulder_centre", "head"),
        *(f"{side}_{part}" for side in ("left", "right") for part in ("shoulder", "elbow", "wrist", "hand")),
        *(f"{side}_{part}" for side in ("left", "right") for part in ("hip", "knee", "ankle", "foot")),
    ),
    (
        *((0, 1), (1, 2), (2, 3), (2, 4), (2, 8), (0, 12), (0, 16)),
        *_KINECT_LIMBS,
    ),
    tuple(tuple(range(first, first + 4)) for first in range(0, 20, 4)),
)
KINECT_V2 = Skeleton(
    (*KINECT_V1.joints, "upper_spine", "left_fingertip", "left_thumb", "right_fingertip", "right_thumb"),
    (
        *((0, 1), (1, 20), (20, 2), (2, 3), (20, 4), (20, 8), (0, 12), (0, 16)),
        *_KINECT_LIMBS,
        *((7, 22), (22, 21), (11, 24), (24, 23)),
    ),
    (
        *((0, 1, 20, 2, 3, 3), (4, 5, 6, 7, 21, 22), (8, 9, 10, 11, 23, 24)),
        *((12, 13, 14, 15, 15, 15), (16, 17, 18, 19, 19, 19)),
    ),
)
SKELETONS = {"body": BODY, "kinect_v1": KINECT_V1, "kinect_v2": KINECT_V2}
