"""Does anything grow with time?

    python benchmarks/soak.py live [VIDEO] [--minutes 60] [--speed 1] [--fps 30]
    python benchmarks/soak.py length [VIDEO] [--minutes 2]

`live` loops the video through the live pipeline, and prints memory, threads and delay twelve times.
`length` analyses that many minutes of the looped video and ten times as many, each with an empty cache.
The video is the demo clip unless you name one.
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue

import av
import numpy as np
import psutil

from jointwise.pose import networks
from jointwise.video.capture import State
from jointwise.video.file import VideoFile
from jointwise.video.frame import Frame
from jointwise.workflows.demo import DEMO_CLIP
from jointwise.workflows.live import Listener, LiveSession
from jointwise.workflows.settings import Settings
from jointwise.workflows.sights import Sight

ROWS = 12


class HurriedCamera:
    """Loops a video at `speed` times its own pace, and notes when each frame was handed over."""

    name, endless = "soak", False

    def __init__(self, path, duration_s, speed, rate_hz):
        self._video, self._duration_s, self._speed, self._rate_hz = (
            VideoFile(path),
            duration_s,
            speed,
            rate_hz,
        )
        self.sent_at = {}

    def frames(self, stop):
        offset_s, started_at = 0.0, time.perf_counter()
        while True:
            with closing(self._video.frames(rate_hz=self._rate_hz)) as frames:
                for frame in frames:
                    time_s = offset_s + frame.time_s
                    if time_s > self._duration_s or stop.wait(
                        started_at + time_s / self._speed - time.perf_counter()
                    ):
                        return
                    self.sent_at[time_s] = time.perf_counter()
                    yield Frame(time_s, frame.rgb)
            offset_s += self._video.info.duration_s


def live(video, minutes, speed, rate_hz):
    camera, news = HurriedCamera(video, 60 * minutes, speed, rate_hz), SimpleQueue()

    def tell(item):
        news.put((item, time.perf_counter()))

    print("minute  memory_MiB  threads  delay_ms_median  delay_ms_95  frames_posed  frames_dropped  actions")
    process, row, delays_ms, actions = psutil.Process(), 1, [], 0
    with closing(
        LiveSession(Settings(), Listener(lambda _: None, tell, tell, lambda _: None, tell))
    ) as session:
        session.play(camera)
        while row <= ROWS:
            item, told_at = news.get()
            if isinstance(item, Exception):
                raise item
            if not isinstance(item, Sight):
                if item.state in (State.FAILED, State.ENDED):
                    sys.exit(item.message or "The video ended early.")
                continue
            if sent_at := camera.sent_at.pop(item.time_s, None):
                delays_ms.append(1000 * (told_at - sent_at))
            actions += sum(event.kind == "start" for event in item.events)
            if item.time_s >= 60 * minutes * row / ROWS - 1:
                dropped = [
                    camera.sent_at.pop(time_s) for time_s in list(camera.sent_at) if time_s < item.time_s
                ]
                print(
                    f"{minutes * row / ROWS:6.1f}  {process.memory_info().rss / 2**20:10.0f}  "
                    f"{process.num_threads():7}  {np.median(delays_ms):15.1f}  "
                    f"{np.percentile(delays_ms, 95):11.1f}  {len(delays_ms):12}  "
                    f"{len(dropped):14}  {actions:7}",
                    flush=True,
                )
                row, delays_ms, actions = row + 1, [], 0


def write_looped(video, loops, out):
    with av.open(out, "w") as target:
        copy, offset = None, 0
        for _ in range(loops):
            with av.open(video) as source:
                stream, end = source.streams.video[0], offset
                copy = copy or target.add_stream_from_template(stream)
                for packet in source.demux(stream):
                    if packet.size:
                        packet.pts, packet.dts, packet.stream = packet.pts + offset, packet.dts + offset, copy
                        end = max(end, packet.pts + packet.duration)
                        target.mux(packet)
                offset = end


def analyse(video, scratch):
    """The whole process's seconds, processor seconds and peak memory."""
    networks.load_networks()
    location = networks.named_location() or networks.networks_folder()
    named = {"JOINTWISE_CACHE": str(scratch), networks.NETWORKS_VARIABLE: str(location)}
    command = [sys.executable, "-m", "jointwise", "analyze", video, "--out", scratch]
    started_at, busy_s, peak = time.perf_counter(), 0.0, 0
    with psutil.Popen(
        command, env=os.environ | named, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as child:
        while child.poll() is None:
            with suppress(psutil.Error):
                busy_s, peak = sum(child.cpu_times()[:2]), max(peak, child.memory_info().rss)
            time.sleep(0.02)
        if child.returncode:
            sys.exit(child.stderr.read().decode())
    return time.perf_counter() - started_at, busy_s, peak


def length(video, minutes):
    loop_s = VideoFile(video).info.duration_s
    loops = math.ceil(60 * minutes / loop_s)
    print("minutes  seconds  processor_seconds  peak_MiB")
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            looped = Path(scratch, "looped.mp4")
            write_looped(video, times * loops, looped)
            seconds, busy_s, peak = analyse(looped, scratch)
        print(
            f"{times * loops * loop_s / 60:7.1f}  {seconds:7.1f}  {busy_s:17.1f}  {peak / 2**20:8.0f}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", choices=["live", "length"])
    parser.add_argument("video", type=Path, nargs="?", default=DEMO_CLIP)
    parser.add_argument("--minutes", type=float, help="minutes of video")
    parser.add_argument("--speed", type=float, default=1.0, help="live: how many times faster than real time")
    parser.add_argument("--fps", type=float, help="live: at most this many frames a second of video")
    given = parser.parse_args()
    if given.test == "live":
        live(given.video, given.minutes or 60, given.speed, given.fps)
    else:
        length(given.video, given.minutes or 2)


if __name__ == "__main__":
    main()
