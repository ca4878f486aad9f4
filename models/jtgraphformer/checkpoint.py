"""Model files: safetensors with JSON metadata. No pickle is ever loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from jtgraphformer.families import build_network
from jtgraphformer.files import replacing
from jtgraphformer.network import Network
from jtgraphformer.spec import BUILT_IN_MODEL, METADATA_KEY, ModelSpec, damaged

_MEMORY = "memory"


@dataclass(frozen=True)
class Model:
    """`memory` [steps, 2, channels] sums up the features of the training data, as typical pairs of
    successive ones. Teaching rehearses them, so that a new action does not take over other motion.
    """

    spec: ModelSpec
    network: Network
    memory: Tensor | None = None

    @classmethod
    def untrained(cls, spec: ModelSpec) -> Self:
        return cls(spec, build_network(spec.architecture, len(spec.class_names)))

    @classmethod
    def load(cls, path: Path = BUILT_IN_MODEL, for_video: bool = True) -> Self:
        spec = ModelSpec.read(path, for_video)
        try:
            tensors = load_file(path)
            memory = tensors.pop(_MEMORY, None)
            if not all(tensor.isfinite().all() for tensor in tensors.values()):
                raise damaged(path)
            network = cls.untrained(spec).network
            network.load_state_dict(tensors)
        except (SafetensorError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise damaged(path) from error
        return cls(spec, network.eval(), None if memory is None else memory.float())

    def save(self, path: Path) -> None:
        tensors = {name: tensor.cpu().contiguous() for name, tensor in self.network.state_dict().items()}
        if self.memory is not None:
            tensors[_MEMORY] = self.memory.cpu().half().contiguous()
        with replacing(path) as partial:
            partial.write_bytes(save(tensors, {METADATA_KEY: self.spec.to_json()}))
