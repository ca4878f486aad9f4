"""The sizes and switches of a network, and the presets."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Architecture:
    """`authors_code` follows the code that made the published figures, not the paper's equations.

    `frames_per_node` packs successive frames of a joint into one node, which divides the cost by as much.
    `bodies` each go through the blocks alone. The last three switches are for ablations.
    """

    skeleton: str
    input_channels: int
    group_size: int
    widths: tuple[int, ...]
    heads: int
    node_kernel: int = 1
    group_kernel: int = 3
    embedding_per_joint: bool = False
    frames_per_node: int = 1
    authors_code: bool = False
    family: str = "jt_graphformer"
    bodies: int = 1
    dijkstra: bool = True
    linear_head: bool = False
    temporal_shift: bool = False


PRESETS = {
    "paper": Architecture(
        skeleton="kinect_v1",
        input_channels=3,
        group_size=8,
        widths=(64, 64, 128, 128, 256, 256, 256, 256),
        heads=3,
        node_kernel=5,
        authors_code=True,
    ),
    "live": Architecture(
        skeleton="body",
        input_channels=18,
        group_size=4,
        widths=(48, 48, 64, 96),
        heads=2,
        embedding_per_joint=True,
        frames_per_node=2,
    ),
}
PRESETS |= {
    "skateformer": replace(PRESETS["live"], family="skateformer", widths=(64, 64, 96, 96)),
    "mixformer": replace(PRESETS["live"], family="mixformer", widths=(64, 64, 96, 128)),
}
