"""Each command runs in a namespace with no network, while strace records what it asks of the system."""

import os
import re
import shutil
import socket
import subprocess
import sys
import textwrap

import pytest

import jointwise
from clips import numbered_clip, waving_clip
from commands import JOINTWISE, TINY_MODEL, in_namespace, run
from jointwise.workflows.demo import DEMO_CLIP

ENGINES = ["tuned", "mediapipe"]
# Looking up a host's name needs one of these sockets too, or else the system's resolver.
NETWORK = re.compile(r"socket\(AF_(INET6?|PACKET)|sun_path=.*resolve")


@pytest.fixture
def traced(tmp_path):
    """Runs a command as a new user would, and gives its outcome and the trace."""
    if not shutil.which("strace"):
        pytest.skip("needs strace")
    (tmp_path / "home").mkdir()
    # Libraries hold their usage reports back when they see a build server.
    env = {name: os.environ[name] for name in ("PATH", "JOINTWISE_POSE_NETWORKS")}
    env |= dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path / "home"))
    env |= {"QT_QPA_PLATFORM": "offscreen", "PYTHONDONTWRITEBYTECODE": "1"}
    strace = ["strace", "-f", "--seccomp-bpf", "-qq", "-o", tmp_path / "trace", "-e", "socket,connect,/^open"]
    prefix = [*in_namespace("--net"), *strace]

    def trace(*command):
        finished = subprocess.run(
            [*prefix, *command], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300
        )
        return finished, (tmp_path / "trace").read_text()

    return trace


def network_calls(trace):
    return [line for line in trace.splitlines() if NETWORK.search(line)]


def test_the_trace_would_show_a_connection_from_a_child_process(traced):
    knock = "import socket; socket.create_connection(('127.0.0.1', 9))"
    finished, trace = traced("sh", "-c", f'"$0" -c "{knock}"; true', sys.executable)
    assert "unreachable" in finished.stderr
    assert network_calls(trace)


@pytest.mark.parametrize("engine", ENGINES)
def test_analyze_opens_no_connection_and_stores_no_picture(traced, tmp_path, engine):
    waving_clip(tmp_path / "videos/a.mp4", 2)
    waving_clip(tmp_path / "videos/b.mp4", 1)
    finished, trace = traced(
        *JOINTWISE, "analyze", "videos", "--out", "out", "--jobs", "1", "--pose-engine", engine
    )
    assert finished.stdout.count("1 person") == 2, finished.stderr
    assert network_calls(trace) == []
    kept = [path for folder in ("home", "out") for path in (tmp_path / folder).rglob("*") if path.is_file()]
    assert {path.suffix for path in kept} == {".json", ".csv", ".npz"}
    # Thirty poses take 16 kB. One of the thirty pictures would take 389 kB.
    assert sum(path.stat().st_size for path in kept if path.suffix == ".npz") < 25_000


def test_live_opens_no_connection_and_stores_nothing(traced, tmp_path):
    engine = "mediapipe"  # The test of the window has the other.
    waving_clip(tmp_path / "a.mp4", 1)
    finished, trace = traced(*JOINTWISE, "live", "--headless", "--source", "a.mp4", "--pose-engine", engine)
    assert finished.returncode == 0, finished.stderr
    assert network_calls(trace) == []
    assert [
        path for path in (tmp_path / "home").rglob("*") if path.is_file() and "matplotlib" not in path.parts
    ] == []


@pytest.mark.parametrize(
    "arguments",
    [["doctor"], ["cache"], ["convert", "a.csv", "a.eaf"], ["analyze", "a.mp4", "--out", "out", "--render"]],
    ids=lambda arguments: arguments[0],
)
def test_no_other_command_opens_a_connection(traced, tmp_path, arguments):
    waving_clip(tmp_path / "a.mp4", 1)
    (tmp_path / "a.csv").write_text("action,start_s,end_s\nwave,0,1\n")
    finished, trace = traced(*JOINTWISE, *arguments)
    assert finished.returncode == 0, finished.stderr
    assert network_calls(trace) == []


def test_teaching_opens_no_connection(traced, tmp_path):
    waving_clip(tmp_path / "examples/hello/a.mp4", 3)
    finished, trace = traced(
        *JOINTWISE, "teach", "examples", "--out", "hello.safetensors", "--model", TINY_MODEL
    )
    assert finished.returncode == 0, finished.stderr
    assert network_calls(trace) == []


def test_the_window_opens_no_connection_and_stores_no_picture(traced, tmp_path):
    script = """
        import signal
        from jointwise.cli.main import main
        from jointwise.workflows.recognizer import Pipeline

        def step_then_leave(pipeline, frame, step=Pipeline.step):
            moment = step(pipeline, frame)
            if frame.time_s > 1.5 and moment.actors:
                print("seen", flush=True)
                signal.raise_signal(signal.SIGTERM)
            return moment

        Pipeline.step = step_then_leave
        main()
    """
    finished, trace = traced(sys.executable, "-c", textwrap.dedent(script), "live", "--source", DEMO_CLIP)
    assert (finished.returncode, finished.stdout[:4]) == (0, "seen"), finished.stderr
    assert network_calls(trace) == []
    kept = [path for path in (tmp_path / "home").rglob("*") if path.is_file()]
    assert [path.name for path in kept if "fontconfig" not in path.parts] == ["preferences.json"]


def test_a_playlist_opens_no_url_and_no_other_file(traced, tmp_path):
    numbered_clip(tmp_path / "private.ts")
    playlists = {
        "hls": "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n",
        "concat": "ffconcat version 1.0\nfile {}\n",
        "dash": '<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011"><BaseURL>{}</BaseURL></MPD>',
        "sdp": "v=0\nc=IN IP4 127.0.0.1\nm=video 5004 RTP/AVP 96\na=control:{}\n",
    }
    names = []
    for kind, text in playlists.items():
        for number, target in enumerate(["private.ts", "http://127.0.0.1:9/private.ts"]):
            for suffix in (".mp4", ".m3u8"):
                names.append(f"{kind}{number}{suffix}")
                (tmp_path / names[-1]).write_text(text.format(target))
    finished, trace = traced(*JOINTWISE, "analyze", *names, "--out", "out", "--jobs", "1")
    assert finished.stderr.count("is not a video") == len(names)
    assert names[0] in trace
    assert "private.ts" not in trace
    assert network_calls(trace) == []


@pytest.fixture
def secret_url():
    """A stream on a port that is held here, and refuses."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"rtsp://admin:hunter2@127.0.0.1:{held.getsockname()[1]}/live?token=hunter2"


@pytest.mark.parametrize("arguments", [["live", "--headless"], ["analyze", "--out", "out"]])
def test_a_url_in_the_wrong_place_is_not_repeated(tmp_path, secret_url, arguments):
    finished = run(*arguments, secret_url, cwd=tmp_path)
    assert (finished.returncode, finished.stdout) == (2, "")
    (line,) = finished.stderr.splitlines()
    assert "hunter2" not in line
    assert not any(tmp_path.iterdir())


def test_the_api_does_not_repeat_a_streams_password(secret_url):
    with pytest.raises(jointwise.JointwiseError, match="is not a file") as caught:
        jointwise.analyze(secret_url)
    assert "hunter2" not in str(caught.value)
