import subprocess
import sys

SCRIPT = """
import torch
from jtgraphformer.training import ranks
from jtgraphformer.training.loop import Schedule, optimise

with ranks.joining(torch.device("cpu")):
    layer = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(layer.weight)
    # Alone they would settle at 0 and 1. The weights differ, so that averaging those would not do.
    target, weight = [(0.0, 0.1), (1.0, 0.3)][ranks.rank()]
    schedule = Schedule(200, 0.05, 0, 1)
    optimise("", layer, lambda _: weight * (layer.weight - target).square().sum(), None, schedule)
    print(round(layer.weight.item(), 2))
"""


def test_processes_follow_their_mean_gradient(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    finished = subprocess.run([*command, tmp_path / "script.py"], capture_output=True, text=True, timeout=100)
    assert finished.stdout.count("0.75") == 2, finished.stderr
