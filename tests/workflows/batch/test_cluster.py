import subprocess

import psutil
import pytest

from clips import waving_clip
from commands import JOINTWISE, one_message, run

distributed = pytest.importorskip("distributed")


def test_a_cluster_that_loses_a_worker_gives_the_results_of_a_local_run(tmp_path, monkeypatch):
    for tenths in range(20, 50, 8):
        waving_clip(tmp_path / f"videos/{tenths}.mp4", tenths / 10)
    (tmp_path / "videos/bad.mp4").write_text("no video")
    arguments = ["analyze", "videos", "--poses", "csv", "--out"]
    local = run(*arguments, "local", "--jobs", 1, cwd=tmp_path)

    monkeypatch.setenv("JOINTWISE_CACHE", str(tmp_path / "cold"))
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "local_directory": str(tmp_path / "dask"),
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        subprocess.Popen(
            [*JOINTWISE, *arguments, "cluster", "--scheduler", cluster.scheduler_address],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as command,
    ):
        command.stdout.readline()
        busy = [worker for worker in list(cluster.scheduler.workers.values()) if worker.processing]
        psutil.Process(busy[0].pid).kill()
        _, said = command.communicate(timeout=200)

    assert command.returncode == local.returncode == 1
    assert "bad.mp4 is not a video" in said
    assert "4 videos analysed, 1 failed" in said
    assert "4 videos analysed, 1 failed" in local.stderr
    expected = {path.name: path.read_bytes() for path in (tmp_path / "local").iterdir()}
    assert len(expected) == 10
    assert {path.name: path.read_bytes() for path in (tmp_path / "cluster").glob("[!.]*")} == expected


def test_a_wrong_address_is_one_message(tmp_path):
    finished = run(
        "analyze", waving_clip(tmp_path / "a.mp4", 1), "--out", tmp_path, "--scheduler", "bogus://a"
    )
    assert "No Dask scheduler answers at bogus://a" in one_message(finished)
