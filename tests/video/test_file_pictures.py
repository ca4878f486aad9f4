from fractions import Fraction

import av
import numpy as np
import pytest
from av.video.reformatter import ColorPrimaries, ColorTrc

from clips import number_of, numbered_clip, numbered_picture, write_clip
from jointwise.video.file import VideoFile


def assert_shows(frame, number, size):
    expected = numbered_picture(number, *size)
    assert frame.rgb.shape == expected.shape
    assert frame.rgb.flags.c_contiguous
    assert np.abs(frame.rgb.astype(int) - expected).mean() < 8


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_phone_clip_is_shown_upright(tmp_path, degrees, mirrored):
    upright = numbered_picture(5)
    stored = np.rot90(upright[:, ::-1] if mirrored else upright, -degrees // 90)
    path = write_clip(
        tmp_path / "clip.mov",
        [stored] * 2,
        [0, 0.1],
        prepare=lambda _, stream: stream.set_display_rotation(degrees, hflip=mirrored),
    )
    video = VideoFile(path)
    assert (video.info.width, video.info.height) == (160, 96)
    assert_shows(video.frame_at(0), 5, (160, 96))


@pytest.mark.parametrize(
    ("name", "codec", "pixels", "size"),
    [
        ("hevc.mp4", "libx265", "yuv420p", (160, 96)),
        ("ten_bit.mov", "libx265", "yuv420p10le", (160, 96)),
        ("odd.mkv", "libx264", "yuv444p", (161, 97)),
        ("odd.webm", "libvpx", "yuv420p", (163, 95)),
        ("camera.avi", "mjpeg", "yuvj420p", (160, 96)),
        ("h264.avi", "libx264", "yuv420p", (160, 96)),
        ("camcorder.ts", "libx264", "yuv420p", (160, 96)),
        ("dvd.mpg", "mpeg2video", "yuv420p", (160, 96)),
        ("old.wmv", "wmv2", "yuv420p", (160, 96)),
        ("web.flv", "libx264", "yuv420p", (160, 96)),
    ],
)
def test_every_common_kind_of_file_gives_its_frames_at_their_times(tmp_path, name, codec, pixels, size):
    video = VideoFile(numbered_clip(tmp_path / name, 40, 25, codec=codec, pixels=pixels, size=size))
    frames = list(video.frames())
    assert [number_of(frame.rgb) for frame in frames] == list(range(40))
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(40) / 25, abs=0.002)
    assert_shows(frames[7], 7, size)
    assert video.info.duration_s == pytest.approx(1.6, abs=0.05)
    assert not video.info.partial
    assert [number_of(video.frame_at(number / 25 + 0.01).rgb) for number in (3, 22, 39)] == [3, 22, 39]


@pytest.mark.parametrize("degrees", [0, 90])
def test_pixels_that_are_not_square_are_shown_in_proportion(tmp_path, degrees):
    def tag(_, stream):
        stream.cctx.sample_aspect_ratio = Fraction(2)
        stream.set_display_rotation(degrees)

    stored = np.rot90(numbered_picture(9), -degrees // 90)[:, ::2]
    video = VideoFile(write_clip(tmp_path / "clip.mp4", [stored], [0], prepare=tag))
    assert (video.info.width, video.info.height) == (160, 96)
    assert_shows(video.frame_at(0), 9, (160, 96))


@pytest.mark.parametrize("curve", [ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67])
def test_hdr_video_is_read(tmp_path, curve):
    def tag(_, stream):
        stream.cctx.color_trc, stream.cctx.color_primaries = curve, ColorPrimaries.BT2020
        stream.cctx.colorspace = 9  # BT.2020

    path = numbered_clip(tmp_path / "clip.mp4", 4, codec="libx265", pixels="yuv420p10le", prepare=tag)
    for side_px in (None, 80):
        assert [number_of(frame.rgb) for frame in VideoFile(path).frames(side_px=side_px)] == [0, 1, 2, 3]


def test_large_pictures_are_shrunk_but_the_size_reported_is_the_real_one(tmp_path):
    video = VideoFile(numbered_clip(tmp_path / "clip.mp4", 1, size=(2560, 1440)))
    assert (video.info.width, video.info.height) == (2560, 1440)
    assert_shows(video.frame_at(0), 0, (1280, 720))
    assert video.frame_at(0, side_px=None).rgb.shape == (1440, 2560, 3)


def test_a_picture_that_changes_shape_midway_keeps_its_proportions(tmp_path):
    wide = numbered_clip(tmp_path / "wide.ts", 5, size=(160, 96))
    square = numbered_clip(tmp_path / "square.ts", 5, first=5, size=(192, 192))
    (tmp_path / "call.ts").write_bytes(wide.read_bytes() + square.read_bytes())
    last = list(VideoFile(tmp_path / "call.ts").frames())[-1].rgb
    assert last.shape == (96, 160, 3)
    assert number_of(last[:, 32:128]) == 9
    assert not last[:, :32].any()


def test_an_action_cameras_preview_and_data_tracks_are_passed_over(tmp_path):
    with av.open(tmp_path / "GX010001.MOV", "w", "mov") as container:
        streams = [container.add_stream("libx264", 30) for _ in range(2)]
        for stream, size in zip(streams, [(80, 48), (160, 96)], strict=True):
            stream.cctx.width, stream.cctx.height = size
        container.metadata["timecode"] = "01:00:00:00"  # It becomes a data track.
        for first, stream in zip([100, 0], streams, strict=True):
            for number in range(first, first + 3):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(numbered_picture(number), "rgb24")))
            container.mux(stream.encode())
    with av.open(tmp_path / "GX010001.MOV") as container:
        assert container.streams.data
    assert [number_of(frame.rgb) for frame in VideoFile(tmp_path / "GX010001.MOV").frames()] == [0, 1, 2]


def test_tags_in_an_old_encoding_do_no_harm(tmp_path):
    def tag(container, stream):
        container.metadata["title"] = stream.metadata["title"] = "cafX"

    path = numbered_clip(tmp_path / "clip.mkv", 3, prepare=tag)
    path.write_bytes(path.read_bytes().replace(b"cafX", "café".encode("latin-1")))
    assert len(list(VideoFile(path).frames())) == 3
