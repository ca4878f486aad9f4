"""The default engine: MediaPipe's networks on OpenVINO, with our own search for people."""
