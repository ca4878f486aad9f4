import ast
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import jointwise
from clips import pictures_at, waving_clip
from commands import TINY_MODEL

MANUAL = (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return waving_clip(tmp_path_factory.mktemp("api") / "clip.mp4")


@pytest.fixture(scope="module")
def model():
    return jointwise.load_model(device="cpu")


def test_the_manuals_examples_run_and_find_the_wave(clip, monkeypatch, capsys):
    monkeypatch.chdir(clip.parent)
    exec("".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert re.match(r"1 wave .*\n0 squats\n1 raised the right wrist", printed)
    assert re.findall(r"^(start|end) (\w+)", printed, re.MULTILINE).count(("start", "wave")) == 1
    assert [segment.action for segment in jointwise.Result.read("clip.mp4.json").segments] == ["wave"]


def test_every_public_name_loads_is_typed_and_is_in_the_manual():
    source = ast.parse(Path(jointwise.__file__).read_text("utf-8"))
    typed = {node.name for node in ast.walk(source) if isinstance(node, ast.alias)}
    assert typed == set(jointwise.__all__)
    assert all(getattr(jointwise, name) for name in typed)
    assert [name for name in typed if not re.search(rf"[`.]{name}\b", MANUAL)] == []


def test_importing_the_package_or_its_command_loads_no_heavy_library():
    script = "import sys, jointwise.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "cv2", "av", "PyQt6", "mediapipe", "openvino"} & set(loaded)


def test_a_model_can_be_given_loaded_as_a_path_or_in_the_settings(clip):
    analyses = [
        jointwise.analyze(clip, model=jointwise.load_model(TINY_MODEL)),
        jointwise.analyze(clip, model=str(TINY_MODEL)),
        jointwise.analyze(str(clip), jointwise.Settings(model=str(TINY_MODEL))),
    ]
    for analysis in analyses:
        assert analysis.spec.class_names == ["none", "wave", "挥手"]
        assert analysis.scores[0].probabilities == pytest.approx(analyses[0].scores[0].probabilities)


def test_an_analyzer_outlives_a_cancelled_video_and_a_bad_one(clip, model, tmp_path, monkeypatch):
    def stop_after_a_second(progress):
        if progress.done_s >= 1:
            seen.append((progress.duration_s, progress.so_far().tracks[0].end_s))
            raise jointwise.CancelledError

    expected, seen, threads = jointwise.analyze(clip, model=model), [], set(threading.enumerate())
    monkeypatch.setenv("JOINTWISE_CACHE", str(tmp_path))
    with jointwise.Analyzer(model=model) as analyzer:
        with pytest.raises(jointwise.CancelledError):
            analyzer.analyze(clip, stop_after_a_second)
        with pytest.raises(jointwise.JointwiseError, match="does not exist"):
            analyzer.analyze(tmp_path / "missing.mp4")
        (track,) = analyzer.analyze(clip).tracks
    assert seen == [pytest.approx((5, 1))]
    assert np.array_equal(track.landmarks, expected.tracks[0].landmarks)
    assert set(threading.enumerate()) <= threads


def test_fed_frames_give_events_on_the_callers_clock_and_finish_ends_the_last(clip, model):
    epoch_s, times_s = 1.8e9, np.arange(36) / 10
    with jointwise.Recognizer(model=model, selection=jointwise.Selection(actions={"wave"})) as recognizer:
        moments = list(map(recognizer.feed, pictures_at(clip, times_s), epoch_s + times_s, strict=False))
        (end,) = recognizer.finish()
    (start,) = (event for moment in moments for event in moment.events)
    (actor,) = moments[-1].actors
    assert (start.kind, end.kind, end.segment.action, actor.action.action) == ("start", "end", "wave", "wave")
    assert 1 < start.time_s - epoch_s < 3.5


def test_a_wrong_frame_or_time_is_refused_and_does_no_harm(clip, model):
    (rgb,) = pictures_at(clip, [0])
    with jointwise.Recognizer(model=model) as recognizer:
        recognizer.feed(rgb, 1)
        for wrong in (None, rgb[..., 0], rgb / 255, rgb[:0]):
            with pytest.raises(ValueError, match="uint8 RGB"):
                recognizer.feed(wrong, 9)
        for wrong_s in (1, 0.5, np.nan, np.inf):
            with pytest.raises(ValueError, match="must rise"):
                recognizer.feed(rgb, wrong_s)
        assert [actor.person for actor in recognizer.feed(rgb, 1.1).actors] == [1]


def test_no_workspace_waits_for_torch():
    workspaces = ", ".join(f"jointwise.gui.{name}.workspace" for name in ("live", "review", "label"))
    script = f"import sys, {workspaces}; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
