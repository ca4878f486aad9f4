"""How fast the window is: `python benchmarks/window.py [VIDEO] [--only start live crowd scrub timeline]`.

It needs a display; `xvfb-run -s "-screen 0 1920x1080x24"` gives one. The video is the demo clip unless you
name one, with one person in it. It is first written again at 720p30, and in a grid of four for `crowd`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from PyQt6.QtCore import QEventLoop, Qt, QTimer

from jointwise.gui.application import start_application
from jointwise.gui.timeline import Bar, Lane, Timeline
from jointwise.gui.window import MainWindow
from jointwise.pose.networks import fetch_networks
from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoFile
from jointwise.video.frame import Frame
from jointwise.video.source import PacedFile
from jointwise.video.writer import writing_video
from jointwise.workflows.demo import DEMO_CLIP
from jointwise.workflows.settings import Settings

WIDTH, HEIGHT, RATE_HZ = 1280, 720, 30
WARM_UP_S = 3
STARTS, SEEKS = 5, 40
# The real command, which prints when it first paints and when it first shows a skeleton, and then leaves.
TIMED_DEMO = """
import os, time
from jointwise.cli.main import main
from jointwise.gui.stage import Stage

def paint_and_tell(stage, event, paint=Stage.paintEvent, told=[]):
    paint(stage, event)
    if not told or stage.figures:
        told.append(print(time.time(), flush=True))
    if stage.figures:
        os._exit(0)

Stage.paintEvent = paint_and_tell
main()
"""


def at_720p30(video, out, grid, seconds):
    width, height, written = WIDTH // grid, HEIGHT // grid, 0
    with writing_video(out, (WIDTH, HEIGHT)) as writer:
        for frame in VideoFile(video).frames():
            scale = min(width / frame.width, height / frame.height)
            shift = (width - scale * frame.width) / 2, (height - scale * frame.height) / 2
            tile = cv2.warpAffine(frame.rgb, np.column_stack([scale * np.eye(2), shift]), (width, height))
            while written <= frame.time_s * RATE_HZ + 0.5:
                writer.write(Frame(written / RATE_HZ, np.tile(tile, (grid, grid, 1))))
                written += 1
            if frame.time_s > seconds:
                break
    return out


def run_for(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), Qt.TimerType.PreciseTimer, loop.quit)
    loop.exec()


def run_until(condition):
    deadline = time.perf_counter() + 300
    while not condition():
        if time.perf_counter() > deadline:
            sys.exit("The window did not get there in five minutes.")
        run_for(0.002)


def spread(seconds):
    median, high, worst = 1000 * np.percentile(seconds, [50, 95, 100])
    return f"median {median:.1f} ms, 95% within {high:.1f} ms, worst {worst:.1f} ms"


def start():
    runs = []
    for _ in range(STARTS):
        started_at = time.time()
        printed = subprocess.check_output([sys.executable, "-c", TIMED_DEMO, "demo"])
        runs.append([float(line) - started_at for line in printed.split()])
    window_s, skeleton_s = np.median(runs, axis=0)
    print(f"start     window painted after {window_s:.2f} s, first skeleton after {skeleton_s:.2f} s")


def live(name, video, seconds):
    window = MainWindow(Settings())
    workspace = window.live
    workspace.source = PacedFile(video, loop=True)
    window.show_workspace("live")
    window.show()
    run_until(lambda: workspace.view and workspace.view.frame.time_s > WARM_UP_S)
    shown, with_own_skeleton, posed = {}, {}, {}

    def note():
        view = workspace.view
        delay_s = time.perf_counter() - view.captured_at
        shown.setdefault(view.frame.time_s, delay_s)
        posed[view.posed_s] = [figure.person for figure in view.figures]
        if view.figures and view.posed_s == view.frame.time_s:
            with_own_skeleton.setdefault(view.frame.time_s, delay_s)

    workspace.stage.painted.connect(note)
    busy_s, painting_s = time.process_time(), time.thread_time()
    run_for(seconds)
    busy_s, painting_s = time.process_time() - busy_s, time.thread_time() - painting_s
    workspace.stage.painted.disconnect(note)
    window.close()
    captured = round((max(shown) - min(shown)) * RATE_HZ) + 1
    rates = [count / seconds for count in Counter(id_ for ids in posed.values() for id_ in ids).values()]
    print(f"{name:10}{len(shown)} of {captured} frames shown ({len(shown) / seconds:.1f} fps)")
    print(f"{'':10}capture to paint: {spread(list(shown.values()))}")
    print(f"{'':10}{len(with_own_skeleton)} frames shown with their own skeleton", end="")
    print(f": {spread(list(with_own_skeleton.values()))}" if with_own_skeleton else "")
    print(f"{'':10}poses shown a second, for each id: {', '.join(f'{rate:.1f}' for rate in rates)}")
    print(f"{'':10}{busy_s / seconds:.2f} cores busy, {painting_s / seconds:.2f} of them in the window")


def scrub(video):
    window = MainWindow(Settings())
    window.open_path(video)
    window.show()
    player, paints = window.review.player, []
    run_until(lambda: window.review.review.complete and player.duration_s)
    player.pause()
    player.stage.painted.connect(lambda: paints.append((time.perf_counter(), player.stage.frame)))
    first, exact = [], []
    for time_s in np.random.default_rng(0).permutation(player.frame_times_s[1:])[:SEEKS].tolist():
        run_for(0.1)
        paints.clear()
        before, asked_at = player.stage.frame, time.perf_counter()
        player.scrub(time_s)
        run_until(lambda time_s=time_s: paints and abs(paints[-1][1].time_s - time_s) < 1e-3)
        first.append(next((at for at, frame in paints if frame is not before), paints[-1][0]) - asked_at)
        exact.append(paints[-1][0] - asked_at)
    window.close()
    print(f"scrub     to a new picture: {spread(first)}\n{'':10}to the exact frame: {spread(exact)}")


def timeline():
    """An hour, with 5,000 segments in five lanes, drawn afresh at every zoom."""
    widget, starts_s, paints = Timeline(), np.linspace(0, 3597, 1000).tolist(), []
    actions = ["wave", "squat", "walk"] * 334
    bars = [Bar.of_segment(Segment(1, actions[i], s, s + 2.5, 1)) for i, s in enumerate(starts_s)]
    widget.resize(WIDTH, 200)
    widget.set_duration(3600)
    widget.set_lanes([Lane(number, "Person", "#38d6c0", bars, [(0, 3600)]) for number in range(5)])
    widget.show()
    run_for(0.5)
    for span_s in np.geomspace(3600, 5, 100):
        started_at = time.perf_counter()
        widget.show_span(1800 - span_s / 2, span_s)
        widget.viewport().repaint()
        paints.append(time.perf_counter() - started_at)
    widget.close()
    print(f"timeline  a zoom step: {spread(paints)}")


def main():
    names = ["start", "live", "crowd", "scrub", "timeline"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("video", type=Path, nargs="?", default=DEMO_CLIP)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--seconds", type=float, default=20, help="how long to watch live and crowd")
    given = parser.parse_args()
    fetch_networks()
    application = start_application()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["JOINTWISE_DATA"] = scratch

        def clip(grid):
            out = Path(scratch, f"{grid}.mp4")
            return out if out.exists() else at_720p30(given.video, out, grid, WARM_UP_S + given.seconds)

        measures = {
            "start": start,
            "live": lambda: live("live", clip(1), given.seconds),
            "crowd": lambda: live("crowd", clip(2), given.seconds),
            "scrub": lambda: scrub(clip(1)),
            "timeline": timeline,
        }
        for name in given.only:
            measures[name]()
    application.quit()


if __name__ == "__main__":
    main()
