"""Stand-ins for cameras: a stream served on loopback, and a source that a test feeds by hand."""

import base64
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from queue import Empty, SimpleQueue

import cv2

from jointwise.video import camera
from jointwise.video.file import VideoFile
from jointwise.video.reading import open_capture
from jointwise.workflows.demo import DEMO_CLIP

RATE_HZ = 10
PASSWORD = "s3cret-Pass"


@cache
def _demo():
    return [frame.rgb for frame in VideoFile(DEMO_CLIP).frames(rate_hz=RATE_HZ, side_px=640)]


def demo_pictures(start_s, end_s):
    """The figure waves from 1 s to 4.5 s, does jumping jacks from 6 s to 11 s, and squats from 12.5 s."""
    return _demo()[round(start_s * RATE_HZ) : round(end_s * RATE_HZ)]


class ServedStream:
    """Motion JPEG over HTTP, behind a password, as a network camera sends it.

    It answers only while `awake` is set, and sends pictures only while `plugged` is true.
    """

    def __init__(self, pictures):
        self.plugged, self.viewers = True, []
        self.awake, self._closed = threading.Event(), threading.Event()
        self.awake.set()
        self._jpegs = [cv2.imencode(".jpg", rgb[..., ::-1])[1].tobytes() for rgb in pictures]
        handler = type(
            "Handler",
            (BaseHTTPRequestHandler,),
            {"do_GET": lambda request: self._answer(request), "log_message": lambda *_: None},
        )
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self._server.daemon_threads = False
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.02])
        self._thread.start()
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://guest:{PASSWORD}@{self.host}/live"

    def close(self):
        self._closed.set()
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def _answer(self, request):
        self.awake.wait()
        expected = "Basic " + base64.b64encode(f"guest:{PASSWORD}".encode()).decode()
        allowed = request.headers["Authorization"] == expected
        self.viewers.append(request)
        with suppress(OSError):
            request.send_response(401 if not allowed else 200 if self.plugged else 503)
            request.send_header("WWW-Authenticate", 'Basic realm="camera"')
            request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            request.end_headers()
            for jpeg in cycle(self._jpegs):
                if not (allowed and self.plugged) or self._closed.wait(1 / 30):
                    break
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                request.wfile.write(head.encode() + jpeg + b"\r\n")
        self.viewers.remove(request)


def connect_cameras(monkeypatch, cameras):
    """Hide the machine's own cameras. `cameras` maps a number to a name and a stream, or None if busy."""

    def listed(backend):
        return [camera.CameraInfo(index, name) for index, (name, _) in cameras.items()]

    def opened(index, backend, options):
        _, stream = cameras.get(index, ("", None))
        return open_capture(stream.url, cv2.CAP_FFMPEG, options) if stream else cv2.VideoCapture()

    monkeypatch.setattr(camera, "enumerate_cameras", listed)
    monkeypatch.setattr(camera, "open_capture", opened)


class FedSource:
    """Gives the frames that are put in `queue`, so that no test depends on the machine's speed."""

    name, endless = "Fed", False

    def __init__(self):
        self.queue = SimpleQueue()

    def frames(self, stop):
        while not stop.is_set():
            with suppress(Empty):
                yield self.queue.get(timeout=0.02)
