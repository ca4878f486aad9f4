"""The optimiser's loop: seeded, resumable, in mixed precision, and stopped early on left-out performers."""

import copy
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from jtgraphformer.files import replacing
from jtgraphformer.training import ranks

_WARM_UP_SHARE = 0.03


@dataclass(frozen=True)
class Schedule:
    """It stops once `patience` checks in a row, in its second half, are no better than the best."""

    steps: int
    learning_rate: float
    weight_decay: float = 0.05
    checks: int = 20
    patience: int = 5

    def rate_at(self, step: int) -> float:
        done = step / self.steps
        return self.learning_rate * min(
            (step + 1) / (_WARM_UP_SHARE * self.steps + 1), 1.0, 1.6 * (1 - done) + 0.005
        )


@dataclass(frozen=True)
class TrainingProgress:
    """`left_out_loss` is set on the steps that end with a check."""

    stage: str
    step: int
    steps: int
    loss: float
    left_out_loss: float | None = None


OnProgress = Callable[[TrainingProgress], None]


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    native = {"cuda": lambda: torch.cuda.is_bf16_supported(False), "cpu": torch.cpu._is_avx512_bf16_supported}
    return torch.autocast(device.type, torch.bfloat16, enabled=native.get(device.type, bool)())


def optimise(
    stage: str,
    module: nn.Module,
    loss_at: Callable[[int], Tensor],
    left_out_loss: Callable[[], float] | None,
    schedule: Schedule,
    checkpoint: Path | None = None,
    on_progress: OnProgress | None = None,
) -> None:
    """Leaves `module` with its best weights. `loss_at` is called for each step in turn."""
    trained = [parameter for parameter in module.parameters() if parameter.requires_grad]
    groups = [
        {"params": [p for p in trained if p.ndim > 1], "weight_decay": schedule.weight_decay},
        {"params": [p for p in trained if p.ndim <= 1], "weight_decay": 0.0},
    ]
    state = _State(module, torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True))
    if checkpoint and checkpoint.exists():
        state.load(checkpoint)
    between_checks = math.ceil(schedule.steps / schedule.checks)
    while state.step < schedule.steps and state.stale_checks < schedule.patience:
        for group in state.optimiser.param_groups:
            group["lr"] = schedule.rate_at(state.step)
        loss = loss_at(state.step)
        state.optimiser.zero_grad()
        loss.backward()
        ranks.average(parameter.grad for parameter in trained if parameter.grad is not None)
        nn.utils.clip_grad_norm_(trained, 2.0)
        state.optimiser.step()
        state.step += 1
        checked = None
        if state.step % between_checks == 0 or state.step == schedule.steps:
            ranks.agree(module)
            if left_out_loss:
                # Every process must stop at the same step.
                ranks.average([shared := torch.tensor([left_out_loss()], device=trained[0].device)])
                state.record(checked := shared.item(), patient=state.step < schedule.steps / 2)
            if checkpoint and not ranks.rank():
                state.save(checkpoint)
        if on_progress:
            on_progress(TrainingProgress(stage, state.step, schedule.steps, loss.item(), checked))
    if state.best:
        module.load_state_dict(state.best)


class _State:
    def __init__(self, module: nn.Module, optimiser: torch.optim.Optimizer) -> None:
        self.module, self.optimiser = module, optimiser
        self.step, self.stale_checks, self.best_loss = 0, 0, math.inf
        self.best: dict[str, Tensor] = {}

    def record(self, loss: float, patient: bool) -> None:
        if loss < self.best_loss:
            self.best_loss, self.best, self.stale_checks = loss, copy.deepcopy(self.module.state_dict()), 0
        elif not patient:
            self.stale_checks += 1

    def save(self, path: Path) -> None:
        parts = {"now": self.module.state_dict(), "best": self.best}
        parts |= {str(index): moments for index, moments in self.optimiser.state_dict()["state"].items()}
        tensors = {
            f"{part}/{name}": value.contiguous()
            for part, named in parts.items()
            for name, value in named.items()
        }
        with replacing(path) as partial:
            partial.write_bytes(
                save(tensors, {"counters": json.dumps([self.step, self.stale_checks, self.best_loss])})
            )

    def load(self, path: Path) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(path, "torch") as file:
                for key in file.keys():  # noqa: SIM118 (It is not a mapping.)
                    part, name = key.split("/")
                    parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
                self.step, self.stale_checks, self.best_loss = json.loads(file.metadata()["counters"])
        except SafetensorError:
            return  # A damaged checkpoint only costs the time to train again.
        self.module.load_state_dict(parts.pop("now"))
        self.best = parts.pop("best", {})
        moments = {int(index): named for index, named in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
