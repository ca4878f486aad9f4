"""`jointwise analyze`, the whole process, against stock MediaPipe's pose loop or against decoding alone.

python benchmarks/analyze.py VIDEO_OR_FOLDER [--against stock|decoding]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from jointwise.pose import networks

DECODE = """import av, sys
with av.open(sys.argv[1]) as container:
    container.streams.video[0].thread_type = "AUTO"
    for _ in container.decode(video=0): pass"""
RIVALS = {"stock": [Path(__file__).with_name("stock_loop.py")], "decoding": ["-c", DECODE]}


def measure(title, *arguments):
    started_s, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen([sys.executable, *arguments], **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(each.memory_info().rss for each in [process, *process.children()]), 0)
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
    if process.returncode:
        sys.exit(f"{title} failed.")
    took_s = time.perf_counter() - started_s
    print(f"{title}: {took_s:.2f} s, {peak / 1e6:.0f} MB in the largest process")
    return took_s


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path")
    parser.add_argument("--against", choices=RIVALS)
    given = parser.parse_args()
    networks.fetch_networks()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault(networks.NETWORKS_VARIABLE, str(networks.networks_folder()))
        os.environ["JOINTWISE_CACHE"] = f"{scratch}/cache"
        command = ["-m", "jointwise", "analyze", given.path, "--out"]
        first_s = measure("analyze, empty cache", *command, f"{scratch}/first")
        again_s = measure("analyze, poses cached", *command, f"{scratch}/again")
        print(f"With poses cached it takes {again_s / first_s:.0%} of the time.")
        if given.against:
            rival_s = measure(given.against, *RIVALS[given.against], given.path)
            print(f"analyze is {rival_s / first_s:.2f} times as fast.")


if __name__ == "__main__":
    main()
