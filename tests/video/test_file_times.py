import av
import numpy as np
import pytest

from clips import number_of, numbered_clip
from jointwise.video.file import VideoFile

CHANGING_RATE_S = np.cumsum([0, *[1 / 60] * 40, *[1 / 5] * 10, 1.5, *[1 / 30, 1 / 15] * 20])


def read(video, **how):
    frames = list(video.frames(**how))
    return [number_of(frame.rgb) for frame in frames], np.array([frame.time_s for frame in frames])


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
@pytest.mark.parametrize("rate", [10, 25, 60])
def test_any_frame_rate_gives_the_frame_nearest_to_each_tick(tmp_path, rate, codec):
    video = VideoFile(numbered_clip(tmp_path / "clip.mp4", 2 * rate, rate, codec=codec))
    numbers, times_s = read(video, rate_hz=10)
    assert times_s[:20] == pytest.approx(np.arange(20) / 10, abs=0.51 / rate)
    assert len(times_s) == 20
    assert numbers == np.round(times_s * rate).tolist()
    assert video.info.duration_s == pytest.approx(2)


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_skipping_frames_changes_no_pixel_whatever_the_threads(tmp_path, codec):
    path = numbered_clip(tmp_path / "clip.mp4", 90, 60, codec=codec)
    every = {frame.time_s: frame.rgb for frame in VideoFile(path).frames()}
    for threads in (1, 4):
        some = list(VideoFile(path, threads).frames(rate_hz=10))
        assert len(some) == 15
        assert all(np.array_equal(frame.rgb, every[frame.time_s]) for frame in some)


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv"])
def test_a_changing_rate_keeps_its_times_and_loses_no_slow_frame(tmp_path, name):
    video = VideoFile(numbered_clip(tmp_path / name, times_s=CHANGING_RATE_S))
    assert read(video)[1] == pytest.approx(CHANGING_RATE_S, abs=0.001)
    assert video.frame_times_s == pytest.approx(CHANGING_RATE_S, abs=0.001)
    numbers, times_s = read(video, rate_hz=10)
    assert set(range(41, 52)) <= set(numbers)
    assert np.diff(times_s[times_s < 0.7]).max() < 0.12
    assert np.diff(times_s[times_s > 4.2]).max() < 0.17


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "libx264"), ("a.mp4", "libx265"), ("a.webm", "libvpx"), ("a.ts", "libx264")]
)
def test_a_seek_in_variable_rate_video_gives_the_frame_that_reading_in_order_gives(tmp_path, name, codec):
    video = VideoFile(numbered_clip(tmp_path / name, times_s=CHANGING_RATE_S, codec=codec))
    numbers, times_s = read(video)
    for time_s in [*np.random.default_rng(0).uniform(0, times_s[-1], 15), *times_s[::13], 0, 99]:
        expected = np.searchsorted(times_s, time_s + 1e-4) - 1
        frame = video.frame_at(time_s)
        assert (number_of(frame.rgb), frame.time_s) == (numbers[expected], times_s[expected])


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.ts", "clip.flv"])
def test_times_count_from_the_first_frame(tmp_path, name):
    video = VideoFile(numbered_clip(tmp_path / name, times_s=500 + np.arange(50) / 25, rate=25))
    assert video.info.duration_s == pytest.approx(2, abs=0.2)
    assert read(video)[1] == pytest.approx(np.arange(50) / 25)
    assert number_of(video.frame_at(1).rgb) == 25
    assert not video.info.partial


def test_repeated_timestamps_still_give_rising_times(tmp_path):
    def repeat(index, packet):
        packet.pts = packet.dts = index // 3 * 300

    video = VideoFile(numbered_clip(tmp_path / "clip.webm", codec="libvpx", edit_packet=repeat))
    numbers, times_s = read(video)
    assert numbers == list(range(30))
    assert (np.diff(times_s) > 0).all()
    assert times_s == pytest.approx(np.arange(30) / 30, abs=0.05)
    assert video.frame_times_s == pytest.approx(times_s)


def test_a_stream_with_no_timestamps_is_timed_by_its_rate(tmp_path):
    video = VideoFile(numbered_clip(tmp_path / "clip.h264", 40, 20, codec="libx264"))
    numbers, times_s = read(video)
    assert numbers == list(range(40))
    assert times_s == pytest.approx(np.arange(40) / 20)
    assert number_of(video.frame_at(1).rgb) == 20


def test_recordings_joined_end_to_end_run_on(tmp_path):
    parts = [numbered_clip(tmp_path / f"{first}.ts", 50, 25, first=first) for first in (0, 50)]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    video = VideoFile(tmp_path / "joined.ts")
    numbers, times_s = read(video)
    assert numbers == list(range(100))
    assert times_s == pytest.approx(np.arange(100) / 25)
    assert video.frame_times_s == pytest.approx(times_s)
    assert number_of(video.frame_at(3).rgb) == 75
    assert len(read(video, rate_hz=10)[0]) == 40
    assert video.info.duration_s == pytest.approx(4)


def test_a_webm_with_no_duration_and_a_false_rate_is_read_whole(tmp_path):
    path = numbered_clip(
        tmp_path / "clip.webm", rate=1000, times_s=np.arange(90) / 30, codec="libvpx", options={"live": "1"}
    )
    with av.open(path) as container:
        assert container.duration is None
    video = VideoFile(path)
    assert video.info.duration_s == pytest.approx(3, abs=0.05)
    assert number_of(video.frame_at(2.01).rgb) == 60
    assert read(video, rate_hz=10)[0] == list(range(0, 90, 3))
    assert not video.info.partial


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_real_browser_recordings_have_progress_and_seeking(shared, browser):
    video = VideoFile(shared / f"data/video/scenes/nobody_{browser}.webm")
    expected_s = video.info.duration_s
    frames = list(video.frames(side_px=64))
    assert video.info.duration_s == pytest.approx(expected_s, abs=0.1)
    assert frames[-1].time_s == pytest.approx(expected_s, abs=0.1)
    middle = frames[len(frames) // 2]
    assert np.array_equal(video.frame_at(middle.time_s, side_px=64).rgb, middle.rgb)


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.avi", "clip.ts"])
def test_scrubbing_gives_a_nearby_frame_with_its_own_time(tmp_path, name):
    video = VideoFile(numbered_clip(tmp_path / name, 100, 25))
    for time_s in (0, 1.5, 3.9):
        frame = video.key_frame_at(time_s)
        assert frame.time_s == pytest.approx(time_s, abs=0.7)
        assert number_of(frame.rgb) == round(25 * frame.time_s)
