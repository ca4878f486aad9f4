"""The names of what a training can vary. They can be read without importing torch."""

from enum import StrEnum


class Variant(StrEnum):
    NO_DIJKSTRA = "no-dijkstra"
    LINEAR_HEAD = "linear-head"
    TEMPORAL_SHIFT = "temporal-shift"
    FR_HEAD = "fr-head"
    MASKED_PRETRAINING = "masked-pretraining"


class Preset(StrEnum):
    LIVE = "live"
    PAPER = "paper"
    SKATEFORMER = "skateformer"
    MIXFORMER = "mixformer"


class Stream(StrEnum):
    """ALL has the paper's four as its channels. So has AS_FILMED, but its joints are measured from the spine
    of their own frame, and it alone is not turned to face the camera.
    """

    AS_FILMED = "as-filmed"
    ALL = "all"
    JOINT = "joint"
    BONE = "bone"
    JOINT_MOTION = "joint-motion"
    BONE_MOTION = "bone-motion"


class Benchmark(StrEnum):
    NW_UCLA = "nw-ucla"
    NW_UCLA_TUNING = "nw-ucla-tuning"
    NTU60_XSUB = "ntu60-xsub"
    NTU60_XVIEW = "ntu60-xview"
    NTU120_XSUB = "ntu120-xsub"
    NTU120_XSET = "ntu120-xset"
