import json
import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest
import torch

from clips import cut_off, numbered_clip, waving_clip, write_clip
from commands import JOINTWISE, in_namespace, one_message, read_table, run
from jointwise.video.file import VideoFile

FIGURE = "Vidéos 测试/wave.MOV"


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    waving_clip(folder / FIGURE)
    cut_off(waving_clip(folder / "cut.mp4"), 0.6)
    write_clip(folder / "room.mp4", [np.full((96, 160, 3), 120, np.uint8)] * 10, np.arange(10) / 10, rate=10)
    (folder / "empty.mp4").touch()
    (folder / "text.mp4").write_text("Not found")
    (folder / "Thumbs.db").write_text("x")
    return folder


@pytest.fixture(scope="module")
def analysed(videos, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    how = ["--out", out, "--render", "--poses", "csv", "--jobs", "2"]
    return out, run("analyze", videos, videos / "missing.mp4", *how, env=os.environ | {"PYTHONUTF8": "1"})


def test_each_bad_file_gets_one_plain_line_and_the_status_is_1(analysed):
    _, finished = analysed
    assert finished.returncode == 1
    *problems, last = (line for line in finished.stderr.splitlines() if " to go" not in line)
    causes = [
        "cut.mp4 is cut off",
        "empty.mp4 is empty",
        "missing.mp4 does not exist",
        "text.mp4 is not a video",
    ]
    assert len(problems) == len(causes)
    assert all(cause in "".join(problems) for cause in causes)
    assert last.startswith("3 videos analysed, 3 failed.")
    assert "room.mp4: nobody seen" in finished.stdout.splitlines()


def test_a_result_has_the_promised_form(analysed):
    result = json.loads((analysed[0] / f"{FIGURE}.json").read_text())
    assert result["format"] == 1
    assert result["video"].items() >= {"path": FIGURE, "duration_s": 5.0, "width": 480, "height": 270}.items()
    (person,) = result["people"]
    assert (person["person"], person["start_s"], person["end_s"]) == (1, 0, 5)
    assert all(
        each.keys() >= {"person", "action", "start_s", "end_s", "confidence"} for each in result["segments"]
    )


def test_a_cut_off_video_is_marked_as_partial(analysed):
    out, _ = analysed
    video = json.loads((out / "cut.mp4.json").read_text())["video"]
    assert video["partial"]
    assert 1 < video["duration_s"] < 4.5
    assert {row["status"] for row in read_table(out / "summary.csv") if row["video"] == "cut.mp4"} == {
        "partial"
    }


def test_landmarks_are_in_pixels_and_the_skeleton_is_drawn_on_them(analysed, videos):
    out, _ = analysed
    rows = read_table(out / f"{FIGURE}.poses.csv")
    assert len(rows[0]) == 2 + 33 * 4
    assert [float(row["time_s"]) for row in rows] == pytest.approx(np.arange(50) / 10)
    assert float(rows[0]["left_knee_visibility"]) > 0.5
    plain, drawn = (
        VideoFile(path).frame_at(0).rgb for path in (videos / FIGURE, out / f"{FIGURE}.annotated.mp4")
    )
    x, y = (round(float(rows[0][f"left_knee_{axis}"])) for axis in "xy")
    assert np.abs(plain[y, x].astype(int) - plain[y, 5]).max() > 30
    assert np.abs(plain[y, x].astype(int) - drawn[y, x]).max() > 30
    assert read_table(out / "room.mp4.poses.csv") == []


def test_slow_motion_is_looked_at_ten_times_a_real_second(videos, tmp_path):
    assert (
        run("analyze", videos / FIGURE, "--out", tmp_path, "--poses", "npz", "--time-scale", "0.5").returncode
        == 0
    )
    with np.load(tmp_path / "wave.MOV.poses.npz") as poses:
        assert poses["time_s"] == pytest.approx(np.arange(25) / 5)
        assert poses["landmarks"].shape == (25, 33, 4)
        assert set(poses["person"]) == {1}
        assert poses["names"][0] == "nose"


@pytest.mark.parametrize("wrong", [["--time-scale", "0"], ["--time-scale", "nan"], ["--jobs", "0"]])
def test_wrong_usage_exits_with_2(tmp_path, wrong):
    assert run("analyze", "a.mp4", "--out", tmp_path, *wrong).returncode == 2


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_cuda_without_cuda_is_one_message_however_many_videos(videos, tmp_path):
    finished = run(
        "analyze", videos / FIGURE, videos / "room.mp4", "--out", tmp_path, "--device", "cuda", "--jobs", 1
    )
    assert "Use --device cpu" in one_message(finished)


def test_a_damaged_model_is_one_message(videos, tmp_path):
    assert "is damaged" in one_message(
        run("analyze", videos, "--out", tmp_path, "--model", videos / "text.mp4")
    )


def test_a_failed_fetch_says_what_to_do(videos, tmp_path):
    no_index = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "PIP_CONFIG_FILE": os.devnull}
    env = os.environ | no_index | {"JOINTWISE_CACHE": str(tmp_path), "JOINTWISE_POSE_NETWORKS": ""}
    finished = run("analyze", videos, "--out", tmp_path / "out", env=env)
    assert finished.returncode == 1
    fetching, failure = finished.stderr.splitlines()
    assert fetching.startswith("Fetching")
    assert "could not be fetched" in failure
    assert "--pose-networks" in failure


def test_a_missing_system_library_is_named_with_its_package(videos, tmp_path):
    maps = psutil.Process().memory_maps() if sys.platform == "linux" else []
    prefix = in_namespace("--mount")
    library = next(each.path for each in maps if "/libGL.so.1" in each.path)
    prefix += ["sh", "-c", 'mount --bind /dev/null "$0" && exec "$@"', library]
    assert "apt install libgl1" in one_message(run("analyze", videos, "--out", tmp_path, prefix=prefix))


@pytest.mark.parametrize(("disk", "says"), [("size=16k", "No space left"), ("ro", "Choose another --out")])
def test_a_full_disk_or_read_only_folder_is_one_message_and_leaves_no_scraps(videos, tmp_path, disk, says):
    script = f'mount -t tmpfs -o {disk} none "$0" && "$@"; status=$?; ls -A "$0"; exit $status'
    prefix = [*in_namespace("--mount"), "sh", "-c", script, tmp_path]
    finished = run("analyze", videos / FIGURE, "--out", tmp_path, "--poses", "csv", prefix=prefix)
    assert says in one_message(finished)
    assert finished.stdout == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_stopped_or_killed_run_leaves_no_worker_and_goes_on_where_it_stopped(tmp_path):
    for number in range(8):
        numbered_clip(tmp_path / f"videos/{number}.mp4", 10, 10, first=100 * number + 3)
    arguments = ["analyze", tmp_path / "videos", "--out", tmp_path / "out", "--jobs", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    done = {}

    def stopped_after_one_more(stop):
        with subprocess.Popen([*JOINTWISE, *arguments], start_new_session=True, **pipes) as command:
            for _ in range(len(done) + 1):
                command.stdout.readline()
            stop(command)
            # The pipes close only once the workers have gone too.
            _, said = command.communicate(timeout=30)
        now = {path: path.stat().st_mtime_ns for path in (tmp_path / "out").glob("*.json")}
        assert done.items() < now.items()
        done.update(now)
        return command.returncode, said

    interrupted = stopped_after_one_more(lambda command: os.killpg(command.pid, signal.SIGINT))
    assert interrupted == (130, "Stopped. Run the same command to go on.\n")
    assert stopped_after_one_more(subprocess.Popen.kill) == (-signal.SIGKILL, "")
    assert len(done) < 8
    resumed = run(*arguments)
    assert resumed.returncode == 0
    assert f"{len(done)} up to date" in resumed.stderr
    assert all(path.stat().st_mtime_ns == modified for path, modified in done.items())
    assert len(read_table(tmp_path / "out/summary.csv")) >= 8
