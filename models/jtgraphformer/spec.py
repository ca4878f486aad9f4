"""Everything in a model file but the weights. It can be read without importing torch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from safetensors import SafetensorError, safe_open

from jtgraphformer.architecture import Architecture
from jtgraphformer.errors import ModelFileError

BUILT_IN_MODEL = Path(__file__).parent / "weights" / "built_in.safetensors"
FORMAT = 1
METADATA_KEY = "jtgraphformer"
MAX_FILE_BYTES = 512 * 2**20
_MAX_RATE_HZ = 1000
_MAX_WINDOW_FRAMES = 4096
# Class 0 of every model. Action i of the spec is class i + 1.
NONE = "none"


@dataclass(frozen=True)
class Action:
    """A segment starts when the probability reaches the threshold for live or for recorded video.

    `needs` is the part of the body that must be in view: "arms", "hips" or "legs".
    """

    name: str
    needs: str = "arms"
    threshold: float = 0.5
    live_threshold: float = 0.6
    taught: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and 0 < self.threshold < 1 and 0 < self.live_threshold < 1):
            raise ValueError(f"An action needs a name, and thresholds between 0 and 1: {self}.")


@dataclass(frozen=True)
class ModelSpec:
    """A model of a `benchmark` reads its 3D skeletons as one `stream`, and is of no use on video."""

    architecture: Architecture
    actions: tuple[Action, ...]
    rate_hz: float
    window_frames: int
    temperature: float = 1.0
    benchmark: str | None = None
    stream: str | None = None

    def __post_init__(self) -> None:
        groups = range(self.architecture.group_size, _MAX_WINDOW_FRAMES, self.architecture.group_size)
        if not (0 < self.rate_hz <= _MAX_RATE_HZ and self.temperature > 0 and self.window_frames in groups):
            raise ValueError(f"The rate, the temperature or the window makes no sense: {self}.")

    @property
    def class_names(self) -> list[str]:
        return [NONE, *(action.name for action in self.actions)]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})

    @classmethod
    def read(cls, path: Path, for_video: bool = True) -> Self:
        if not path.is_file():
            raise ModelFileError(f"The model {path} does not exist. Check the path.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ModelFileError(f"{path} is too large for a model; the limit is 512 MiB. Check the path.")
        try:
            with safe_open(path, "numpy") as file:
                fields = json.loads(file.metadata()[METADATA_KEY])
            if fields.pop("format") > FORMAT:
                raise ModelFileError(f"{path} was made by a newer Jointwise. Upgrade to use it.")
            if for_video and fields.get("benchmark"):
                raise ModelFileError(f"{path} reads 3D skeletons, not video. Only `evaluate` takes it.")
            sizes = fields.pop("architecture")
            architecture = Architecture(**sizes | {"widths": tuple(sizes["widths"])})
            return cls(architecture, tuple(Action(**action) for action in fields.pop("actions")), **fields)
        except (SafetensorError, OSError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise damaged(path) from error


def damaged(path: Path) -> ModelFileError:
    return ModelFileError(f"{path} is damaged or is not a Jointwise model. Copy, teach or train it again.")
