import os
import shutil

import numpy as np

from clips import waving_clip
from jointwise.pose.cache import PoseCache
from jointwise.pose.settings import PoseSettings
from jointwise.pose.tracks import Track, VideoTracks
from jointwise.video.file import VideoInfo
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.settings import Settings

LANDMARKS = np.random.default_rng(0).random((5, 33, 4), np.float32)
FOUND = VideoTracks(VideoInfo(2.5, 64, 48, partial=True), [Track(3, np.arange(5) / 10, LANDMARKS, 0.5)])


def is_what_was_put(found):
    (track,) = found.tracks
    same_track = np.array_equal(track.landmarks, LANDMARKS) and np.array_equal(
        track.times_s, np.arange(5) / 10
    )
    return found.video == FOUND.video and (track.person, track.time_scale) == (3, 0.5) and same_track


def test_an_entry_comes_back_as_it_was_put(tmp_path):
    PoseCache(tmp_path).put("a", FOUND)
    assert is_what_was_put(PoseCache(tmp_path).get("a"))
    assert PoseCache(tmp_path).get("b") is None


def test_a_damaged_entry_is_a_miss_and_never_wrong(tmp_path):
    cache = PoseCache(tmp_path)
    cache.put("a", FOUND)
    (path,) = tmp_path.iterdir()
    whole, random, misses = path.read_bytes(), np.random.default_rng(0), 0
    for place in random.integers(0, len(whole), 400).tolist():
        for damaged in (whole[:place], whole[:place] + random.bytes(1) + whole[place + 1 :]):
            path.write_bytes(damaged)
            found = cache.get("a")
            assert found is None or is_what_was_put(found)
            misses += found is None
    assert misses > 400


def test_past_its_limit_it_drops_what_was_used_longest_ago(tmp_path):
    PoseCache(tmp_path).put("a", FOUND)
    cache = PoseCache(tmp_path, limit_bytes=int(2.5 * PoseCache(tmp_path).size_bytes()))
    cache.put("b", FOUND)
    for age, path in enumerate(sorted(tmp_path.iterdir())):
        os.utime(path, (age, age))
    cache.get("a")
    cache.put("c", FOUND)
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]
    cache.clear()
    assert cache.size_bytes() == 0


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    cache = PoseCache(tmp_path / "file/poses")
    cache.put("a", FOUND)
    assert cache.get("a") is None


def test_poses_are_found_again_only_for_other_content_other_settings_or_a_damaged_entry(
    tmp_path, monkeypatch
):
    def frames_looked_at(path, **settings):
        finder, calls = PoseFinder(Settings(**settings)), []
        assert len(finder.find(path, calls.append).tracks) == 1
        finder.close()
        return len(calls)

    monkeypatch.setenv("JOINTWISE_CACHE", str(tmp_path / "cache"))
    clip = waving_clip(tmp_path / "a.mp4", 1)
    assert frames_looked_at(clip) == 10
    assert frames_looked_at(shutil.copy(clip, tmp_path / "copy.mp4"), model=tmp_path / "another") == 0
    (entry,) = PoseCache().folder.iterdir()
    entry.write_bytes(b"damaged")
    assert [frames_looked_at(clip), frames_looked_at(clip)] == [10, 0]
    assert frames_looked_at(clip, pose=PoseSettings(max_people=1)) == 10
    assert frames_looked_at(waving_clip(clip, 0.8)) == 8
