import os
import shutil
from dataclasses import dataclass, field, replace

import psutil
import pytest

import stand_in_jobs
from commands import read_table
from jointwise.labels.result import Result
from jointwise.pose.settings import PoseSettings
from jointwise.workflows.batch import run
from jointwise.workflows.batch.job import POSES_CSV
from jointwise.workflows.batch.run import Batch, BatchReport, run_batch
from jointwise.workflows.batch.workers import WorkerPool
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL

DONE_AGAIN, KEPT = BatchReport(1, 0, 0), BatchReport(0, 1, 0)


@dataclass
class Heard:
    shares: list = field(default_factory=list)
    messages: list = field(default_factory=list)

    def progress(self, share, videos_left):
        self.shares.append(share)

    def result(self, result):
        pass

    def message(self, text):
        self.messages.append(text)


@pytest.fixture(autouse=True)
def quick_jobs(monkeypatch):
    monkeypatch.setattr(run, "do_job", stand_in_jobs.act_out)


def batch_of(root, folder="videos", **contents):
    (root / folder).mkdir()
    for name, content in contents.items():
        (root / folder / f"{name}.mp4").write_text(content)
    return Batch([root / folder], root / "out", Settings(), workers=1)


@pytest.fixture
def done(tmp_path):
    batch = batch_of(tmp_path, a="wave")
    assert run_batch(batch, Heard()) == DONE_AGAIN
    return batch


def test_bad_files_and_crashes_are_named_and_passed_over_on_a_resumed_run_too(tmp_path):
    batch = batch_of(tmp_path, a="jumping", b="crash", c="bad", d="fault", e="run")
    for expected in (BatchReport(2, 0, 3), BatchReport(0, 2, 3)):
        heard = Heard()
        assert run_batch(batch, heard) == expected
        crashed, bad, fault = sorted(heard.messages)
        assert "b.mp4 was passed over: its worker crashed" in crashed
        assert "c.mp4 is not a video" in bad
        assert "d.mp4 was passed over: ZeroDivisionError" in fault
        statuses = [row["status"] for row in read_table(batch.out / "summary.csv")]
        assert statuses == ["whole", "failed", "failed", "failed", "whole"]
        assert [row["action"] for row in read_table(batch.out / "segments.csv")] == ["jumping", "run"]


def test_progress_moves_within_a_video_and_follows_file_size(tmp_path):
    heard = Heard()
    run_batch(batch_of(tmp_path, a="x" * 99, b="x" * 299), heard)
    assert {0, 0.375, 1} <= set(heard.shares)


def test_workers_run_side_by_side_and_are_gone_afterwards(tmp_path):
    with WorkerPool(2, print) as pool:
        pids = set(pool.map(stand_in_jobs.meet, [tmp_path, tmp_path]))
    assert len(pids - {os.getpid()}) == 2
    assert not any(map(psutil.pid_exists, pids))


def test_a_single_video_starts_no_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "WorkerPool", None)
    assert run_batch(batch_of(tmp_path, a="wave"), Heard()) == DONE_AGAIN


def test_a_video_that_was_only_touched_or_moved_is_kept(done, tmp_path):
    os.utime(done.paths[0] / "a.mp4", (0, 0))
    assert run_batch(done, Heard()) == KEPT
    moved = done.paths[0].rename(tmp_path / "archive")
    assert run_batch(replace(done, paths=[moved]), Heard()) == KEPT


def test_a_changed_video_is_done_again(done):
    (done.paths[0] / "a.mp4").write_text("clap")
    os.utime(done.paths[0] / "a.mp4", (1, 1))
    assert run_batch(done, Heard()) == DONE_AGAIN
    assert Result.read(done.out / "a.mp4.json").segments[0].action == "clap"


def test_the_models_content_counts_and_its_name_does_not(done, tmp_path):
    model = tmp_path / "copy.safetensors"
    shutil.copy(BUILT_IN_MODEL, model)
    with_copy = replace(done, settings=Settings(model))
    assert run_batch(with_copy, Heard()) == KEPT
    content = model.read_bytes()
    model.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    assert run_batch(with_copy, Heard()) == DONE_AGAIN


@pytest.mark.parametrize(
    "settings",
    [
        Settings(time_scale=0.5),
        Settings(pose=PoseSettings(max_people=2)),
        Settings(pose=PoseSettings("mediapipe")),
    ],
)
def test_other_settings_do_it_again(done, settings):
    assert run_batch(replace(done, settings=settings), Heard()) == DONE_AGAIN


def test_a_missing_or_stale_extra_is_made(done):
    with_poses = replace(done, extras=(POSES_CSV,))
    assert [run_batch(batch, Heard()) for batch in (with_poses, with_poses, done)] == [DONE_AGAIN, KEPT, KEPT]
    (done.out / "a.mp4.poses.csv").unlink()
    assert run_batch(with_poses, Heard()) == DONE_AGAIN
    slow = Settings(time_scale=0.5)
    run_batch(replace(done, settings=slow), Heard())
    assert run_batch(replace(with_poses, settings=slow), Heard()) == DONE_AGAIN


def test_a_damaged_result_is_made_again(done):
    (done.out / "a.mp4.json").write_text('{"format": 1, "vid')
    assert run_batch(done, Heard()) == DONE_AGAIN


def test_a_namesake_in_a_later_run_does_not_overwrite_the_first(done, tmp_path):
    later = batch_of(tmp_path, "tuesday", a="clap")
    assert [run_batch(batch, Heard()) for batch in (later, later, done)] == [DONE_AGAIN, KEPT, KEPT]
    assert Result.read(done.out / "a.mp4.json").segments[0].action == "wave"
    assert Result.read(done.out / "tuesday/a.mp4.json").segments[0].action == "clap"


def test_a_mistyped_path_leaves_the_tables_alone(done, tmp_path):
    assert run_batch(replace(done, paths=[tmp_path / "vidoes"]), Heard()) == BatchReport(0, 0, 1)
    assert len(read_table(done.out / "segments.csv")) == 1
