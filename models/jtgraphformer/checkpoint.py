"""Model files: safetensors with JSON metadata. No pickle is ever loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from jtgraphformer.files import replacing
from jtgraphformer.network import JTGraphFormer
from jtgraphformer.spec import BUILT_IN_MODEL, METADATA_KEY, ModelSpec, damaged


@dataclass(frozen=True)
class Model:
    spec: ModelSpec
    network: JTGraphFormer

    @classmethod
    def untrained(cls, spec: ModelSpec) -> Self:
        return cls(spec, JTGraphFormer(spec.architecture, len(spec.class_names)))

    @classmethod
    def load(cls, path: Path = BUILT_IN_MODEL) -> Self:
        spec = ModelSpec.read(path)
        try:
            model = cls.untrained(spec)
            model.network.load_state_dict(load_file(path))
        except (SafetensorError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise damaged(path) from error
        model.network.eval()
        return model

    def save(self, path: Path) -> None:
        tensors = {name: tensor.cpu().contiguous() for name, tensor in self.network.state_dict().items()}
        with replacing(path) as partial:
            partial.write_bytes(save(tensors, {METADATA_KEY: self.spec.to_json()}))
