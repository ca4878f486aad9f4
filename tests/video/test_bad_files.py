import sys

import av
import numpy as np
import pytest

from clips import INDEX_FIRST, cut_off, number_of, numbered_clip, write_clip
from jointwise.video.container import VideoError
from jointwise.video.discovery import find_videos
from jointwise.video.file import VideoFile


def noisy_clip(path, **how):
    """Four seconds, in which every frame takes about as many bytes."""
    pictures = np.random.default_rng(0).integers(0, 255, (100, 48, 64, 3), np.uint8)
    return write_clip(path, pictures, np.arange(100) / 25, rate=25, **how)


def add_silence(container, seconds):
    stream = container.add_stream("aac", 8000, layout="mono")
    frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * seconds), np.float32), "fltp", "mono")
    frame.sample_rate, frame.pts = 8000, 0
    container.mux(stream.encode(frame) + stream.encode())


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.mkdir(), "is not a file"),
        (lambda path: path.write_text("<html>Not found</html>"), "is not a video"),
        (lambda path: path.write_bytes(np.random.default_rng(0).bytes(100_000)), "is not a video"),
        (lambda path: cut_off(noisy_clip(path), 0.5), "cut off"),
        (lambda path: cut_off(noisy_clip(path, options=INDEX_FIRST), 0.008), "cut off|no frame"),
    ],
)
def test_a_file_that_gives_no_picture_is_named_with_the_cause(tmp_path, make, says):
    make(tmp_path / "clip.mp4")
    with pytest.raises(VideoError, match=rf"clip\.mp4 .*({says})"):
        VideoFile(tmp_path / "clip.mp4")


def test_a_sound_file_is_no_video(tmp_path):
    with av.open(tmp_path / "song.mp4", "w") as container:
        add_silence(container, 1)
    with pytest.raises(VideoError, match="holds no video"):
        VideoFile(tmp_path / "song.mp4")


@pytest.mark.parametrize("rate_hz", [None, 10])
@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", INDEX_FIRST), ("a.mkv", {}), ("a.avi", {}), ("a.flv", {})]
)
def test_a_cut_off_video_gives_its_readable_part_marked_as_partial(tmp_path, name, options, rate_hz):
    video = VideoFile(cut_off(noisy_clip(tmp_path / name, options=options), 0.5))
    assert list(video.frames(rate_hz=rate_hz))[-1].time_s == pytest.approx(2, abs=0.4)
    assert video.info.partial
    assert video.info.duration_s == pytest.approx(2, abs=0.4)


@pytest.mark.parametrize(("hole", "duration_s"), [((0.5, 1), 2), ((0.3, 0.7), 4)])
def test_a_download_with_a_hole_of_zeros_is_partial(tmp_path, hole, duration_s):
    path = noisy_clip(tmp_path / "clip.mp4", options=INDEX_FIRST)
    content = np.fromfile(path, np.uint8)
    content[int(hole[0] * len(content)) : int(hole[1] * len(content))] = 0
    content.tofile(path)
    video = VideoFile(path)
    assert len(list(video.frames(rate_hz=10))) > 15
    assert video.info.partial
    assert video.info.duration_s == pytest.approx(duration_s, abs=0.4)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.flv", "a.wmv", "a.ts"])
def test_sound_that_outlasts_the_picture_is_not_taken_for_a_cut(tmp_path, name):
    video = VideoFile(numbered_clip(tmp_path / name, prepare=lambda container, _: add_silence(container, 4)))
    assert len(list(video.frames())) == 30
    assert not video.info.partial


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.ts"])
def test_random_damage_gives_rising_times_or_a_plain_error(tmp_path, name):
    clean = np.fromfile(numbered_clip(tmp_path / name, size=(64, 48)), np.uint8)
    random, read = np.random.default_rng(1), 0
    for _ in range(60):
        damaged = clean.copy()
        damaged[random.integers(0, len(clean), 12)] = random.integers(0, 256, 12)
        damaged.tofile(tmp_path / name)
        try:
            video = VideoFile(tmp_path / name)
            times_s = [frame.time_s for frame in video.frames(rate_hz=10)]
        except VideoError:
            continue
        read += 1
        assert (np.diff(times_s) > 0).all()
        assert 0 <= times_s[0] <= times_s[-1] <= video.info.duration_s
    assert read > 10


def test_a_frame_past_the_limit_is_refused_from_its_header(tmp_path):
    path = tmp_path / "huge.y4m"
    path.write_bytes(b"YUV4MPEG2 W10000 H10000 F25:1 Ip A1:1 C420\nFRAME\n" + bytes(1000))
    with pytest.raises(VideoError, match="10000×10000; the limit is 8192×8192"):
        VideoFile(path)


@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8"])
@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nprivate.ts\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile private.ts\n",
    ],
)
def test_a_playlist_does_not_lead_to_another_file(tmp_path, name, text):
    numbered_clip(tmp_path / "private.ts")
    (tmp_path / name).write_text(text)
    with pytest.raises(VideoError, match="is not a video"):
        VideoFile(tmp_path / name)


@pytest.mark.parametrize("name", ["frame%d.mp4", "-i.mp4", "Vidéos 测试/a b#1.MOV"])
def test_a_file_name_is_only_a_name(tmp_path, name):
    assert number_of(VideoFile(numbered_clip(tmp_path / name, first=7)).frame_at(0).rgb) == 7


def test_a_folder_gives_its_videos_and_nothing_else(tmp_path):
    videos = ["GX010001.MP4", "Vidéos 测试/CLIP.MOV", "Vidéos 测试/deep/b.webm"]
    others = [
        "GL010001.LRV",
        "GX010001.THM",
        "Thumbs.db",
        "Vidéos 测试/._CLIP.MOV",
        ".Trashes/a.mp4",
        "a.json",
    ]
    for name in videos + others:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert find_videos(tmp_path) == [tmp_path / name for name in videos]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_linked_folder_is_read_once_and_a_loop_ends(tmp_path):
    study = tmp_path / "study"
    for name in ("study/day1/a.mp4", "archive/day2/b.mp4", "elsewhere/c.mp4"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    links = {
        "day2": "archive/day2",
        "day2/back": "study",
        "latest": "archive/day2",
        "alias": "study/day1",
        "up": ".",
    }
    for name, target in links.items():
        (study / name).symlink_to(tmp_path / target)
    assert find_videos(study) == [study / "day1/a.mp4", study / "day2/b.mp4"]
