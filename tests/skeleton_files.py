"""Made-up clips in the published forms of NW-UCLA and NTU RGB+D."""

import json

import numpy as np


def moving(action, joints, random, frames=12):
    """A fixed body, in which the joint with the action's number swings."""
    xyz = np.random.default_rng(0).normal(0, 0.3, (joints, 3)) + random.normal(0, 0.005, (frames, joints, 3))
    xyz[:, action, 1] += np.sin(np.arange(frames))
    return xyz + np.array([0, 0, 3])


def write_nw_ucla(folder, actions=(2, 8, 12)):
    random = np.random.default_rng(0)
    folder.mkdir(exist_ok=True)
    for action in actions:
        for view in (1, 2, 3):
            for subject in (1, 2):
                document = {"skeletons": moving(action, 20, random).tolist()}
                (folder / f"a{action:02}_s{subject:02}_e00_v{view:02}.json").write_text(json.dumps(document))
    return folder


def write_ntu(path, frames):
    """`frames` are dicts from a body's id to its [25, 3] joints."""
    lines = [len(frames)]
    for bodies in frames:
        lines.append(len(bodies))
        for body, joints in bodies.items():
            lines += [f"{body} 0 1 1 1 1 0 0.02 0.05 2", 25]
            lines += [f"{x} {y} {z} 277.4 191.8 1036.2 519.1 -0.2 0.05 0.9 -0.1 2" for x, y, z in joints]
    path.write_bytes("".join(f"{line}\r\n" for line in lines).encode())
