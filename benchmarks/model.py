"""The time of one window for each network, on one CPU thread and on CUDA where there is one.

python benchmarks/model.py
"""

from dataclasses import replace

import torch
from torch.utils.benchmark import Timer

from jointwise.recognition.cuda_graphs import GraphedNetwork
from jtgraphformer.architecture import PRESETS
from jtgraphformer.families import build_network
from jtgraphformer.skeletons import SKELETONS

NETWORKS = PRESETS | {"temporal-shift": replace(PRESETS["live"], temporal_shift=True)}

for device in ["cpu", *["cuda"] * torch.cuda.is_available()]:
    took_ms = {}
    for name, sizes in NETWORKS.items():
        frames, classes = (56, 10) if name == "paper" else (32, 20)
        network = build_network(sizes, classes)
        parameters = sum(parameter.numel() for parameter in network.parameters())
        network.fold().to(device)
        x = torch.randn(1, frames, len(SKELETONS[sizes.skeleton].joints), sizes.input_channels, device=device)
        run = GraphedNetwork(network) if device == "cuda" else network
        with torch.inference_mode():
            timer = Timer("run(x)", globals={"run": run, "x": x}, num_threads=1)
            took_ms[name] = 1000 * timer.blocked_autorange(min_run_time=2).median
        print(f"{device}, {name}: {parameters / 1e6:.2f} M parameters, {took_ms[name]:.2f} ms a window")
    print(f"{device}: live is {took_ms['paper'] / took_ms['live']:.0f} times as fast as paper.")
