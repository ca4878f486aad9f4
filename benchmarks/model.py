"""The time of one window for each preset, on one CPU thread and on CUDA where there is one.

python benchmarks/model.py
"""

import torch
from torch.utils.benchmark import Timer

from jointwise.recognition.cuda_graphs import GraphedNetwork
from jtgraphformer.architecture import PRESETS
from jtgraphformer.families import build_network
from jtgraphformer.skeletons import SKELETONS

FRAMES_AND_CLASSES = {"paper": (56, 10), "live": (32, 20)}

for device in ["cpu", *["cuda"] * torch.cuda.is_available()]:
    took_ms = []
    for name, (frames, classes) in FRAMES_AND_CLASSES.items():
        sizes = PRESETS[name]
        network = build_network(sizes, classes)
        parameters = sum(parameter.numel() for parameter in network.parameters())
        network.fold().to(device)
        x = torch.randn(1, frames, len(SKELETONS[sizes.skeleton].joints), sizes.input_channels, device=device)
        run = GraphedNetwork(network) if device == "cuda" else network
        with torch.inference_mode():
            timer = Timer("run(x)", globals={"run": run, "x": x}, num_threads=1)
            took_ms.append(1000 * timer.blocked_autorange(min_run_time=2).median)
        print(f"{device}, {name}: {parameters / 1e6:.2f} M parameters, {took_ms[-1]:.2f} ms a window")
    print(f"{device}: live is {took_ms[0] / took_ms[1]:.0f} times as fast.")
