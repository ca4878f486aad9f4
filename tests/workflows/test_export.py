from fractions import Fraction

import av
import numpy as np
import pytest

from clips import number_of, numbered_clip, numbered_picture
from jointwise.errors import CancelledError, JointwiseError
from jointwise.render.figures import Look
from jointwise.video.file import VideoFile
from jointwise.workflows.export import render_figures

pytestmark = pytest.mark.usefixtures("qapp")
SOUND_HZ = 44_100


def nobody(time_s):
    return []


def clip_with_a_beep(path, picture_from_s, sound_from_s):
    """Two seconds of picture. A beep comes one second after the first frame."""
    with av.open(path, "w") as container:
        video, audio = (
            container.add_stream("libx264", 10),
            container.add_stream("flac", SOUND_HZ, layout="mono"),
        )
        video.cctx.width, video.cctx.height = 160, 96
        for number in range(20):
            frame = av.VideoFrame.from_ndarray(numbered_picture(number), "rgb24")
            frame.pts, frame.time_base = round(10 * picture_from_s) + number, Fraction(1, 10)
            container.mux(video.encode(frame))
        times_s = np.arange(sound_from_s, picture_from_s + 2, 1 / SOUND_HZ) - picture_from_s
        samples = 20_000 * np.sin(2 * np.pi * 440 * times_s) * (times_s >= 1) * (times_s < 1.2)
        sound = av.AudioFrame.from_ndarray(samples.astype(np.int16)[None], "s16", "mono")
        sound.pts, sound.sample_rate = round(sound_from_s * SOUND_HZ), SOUND_HZ
        sound.time_base = Fraction(1, SOUND_HZ)
        container.mux([*audio.encode(sound), *audio.encode(), *video.encode()])
    return path


def beep_s(path):
    with av.open(path) as container:
        for piece in container.decode(audio=0):
            if len(loud := np.flatnonzero(np.abs(piece.to_ndarray()[0]) > 0.2)):
                return piece.time + loud[0] / piece.sample_rate


def test_every_frame_keeps_its_time_at_a_changing_rate_and_an_odd_size(tmp_path):
    times_s = np.cumsum([0, *[1 / 60] * 10, *[1 / 5] * 5, *[1 / 25] * 10])
    source = numbered_clip(tmp_path / "a.mp4", times_s=times_s, size=(161, 97), pixels="yuv444p")
    render_figures(source, nobody, Look(), tmp_path / "out.mp4")
    frames = list(VideoFile(tmp_path / "out.mp4").frames())
    assert [number_of(frame.rgb) for frame in frames] == list(range(26))
    assert [frame.time_s for frame in frames] == pytest.approx(times_s, abs=1e-3)
    assert frames[0].rgb[10, 10].tolist() == pytest.approx([220, 30, 30], abs=8)
    with av.open(tmp_path / "out.mp4") as container:
        assert [(each.cctx.name, each.cctx.pix_fmt) for each in container.streams] == [("h264", "yuv420p")]


@pytest.mark.parametrize(("picture_from_s", "sound_from_s"), [(0, 0), (0.5, 0), (0, 0.5), (7, 7)])
def test_the_sound_stays_in_step(tmp_path, picture_from_s, sound_from_s):
    source = clip_with_a_beep(tmp_path / "a.mkv", picture_from_s, sound_from_s)
    render_figures(source, nobody, Look(), tmp_path / "out.mp4")
    assert beep_s(tmp_path / "out.mp4") == pytest.approx(1, abs=0.02)


def test_a_skeleton_only_video_has_neither_picture_nor_voice(tmp_path):
    render_figures(
        clip_with_a_beep(tmp_path / "a.mkv", 0, 0), nobody, Look(picture=False), tmp_path / "out.mp4"
    )
    assert VideoFile(tmp_path / "out.mp4").frame_at(1).rgb.max() < 40
    with av.open(tmp_path / "out.mp4") as container:
        assert not container.streams.audio


def test_neither_the_video_nor_an_earlier_export_is_ever_lost(tmp_path):
    source, out = numbered_clip(tmp_path / "a.mp4"), tmp_path / "out.mp4"
    with pytest.raises(JointwiseError, match="the video itself"):
        render_figures(source, nobody, Look(), source)
    out.write_text("earlier")

    def cancel_midway(share):
        if share > 0.5:
            raise CancelledError

    with pytest.raises(CancelledError):
        render_figures(source, nobody, Look(), out, cancel_midway)
    assert (out.read_text(), sorted(tmp_path.iterdir())) == ("earlier", [source, out])
