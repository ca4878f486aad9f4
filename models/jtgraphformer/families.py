"""The network for an architecture."""

from jtgraphformer.architecture import Architecture
from jtgraphformer.graphformer import JTGraphFormer
from jtgraphformer.network import Network
from jtgraphformer.rivals.mixformer import MixFormer
from jtgraphformer.rivals.skateformer import SkateFormer

_FAMILIES: dict[str, type[Network]] = {
    "jt_graphformer": JTGraphFormer,
    "skateformer": SkateFormer,
    "mixformer": MixFormer,
}


def build_network(architecture: Architecture, classes: int) -> Network:
    return _FAMILIES[architecture.family](architecture, classes)
