"""Running one `.tflite` network on OpenVINO, on a square cut from a frame."""

import math
import sys
import tempfile
import threading
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import cv2
import numpy as np

from jointwise.pose.tuned.region import Region
from jointwise.video.frame import Frame

# Importing openvino imports its model converter, which sends a usage event. This entry skips it.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
import openvino as ov  # noqa: E402
from openvino.preprocess import PrePostProcessor  # noqa: E402

# OpenVINO's first use of a tensor from Python takes a lock of its own and the GIL in turn. Two threads that
# get there together wait for each other for ever.
_FIRST_USE = threading.Lock()
# One for the process. Each core gives its thread a signal stack, and if several are dropped out of order they
# leave a freed one in place, so that the next Ctrl-C is a crash.
_CORE = ov.Core()


class _Lane:
    def __init__(self, request: ov.InferRequest) -> None:
        self.request = request
        with _FIRST_USE:
            self.input: np.ndarray = request.get_input_tensor().data[0]
            self.outputs = [tensor.data.reshape(-1) for tensor in request.output_tensors]


class SquareNetwork:
    """Outputs are picked by their sizes; the branches that feed the others are never computed.

    It works on `lanes` squares at once, with `threads` for each.
    """

    def __init__(
        self,
        tflite: bytes,
        output_sizes: list[int],
        mean: float,
        deviation: float,
        threads: int,
        lanes: int = 1,
    ) -> None:
        # OpenVINO reads this format only from a file, which Windows cannot delete while it is mapped.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "network.tflite")
            path.write_bytes(tflite)
            whole = _CORE.read_model(path)
            results = {math.prod(result.shape): result for result in whole.get_results()}
            if not results.keys() >= set(output_sizes):
                raise ValueError(f"Expected outputs of sizes {output_sizes}, not {list(results)}.")
            steps = PrePostProcessor(
                ov.Model([results[size] for size in output_sizes], whole.get_parameters())
            )
            steps.input().tensor().set_element_type(ov.Type.u8)
            steps.input().preprocess().convert_element_type(ov.Type.f32).mean(mean).scale(deviation)
            # The precision is OpenVINO's choice: bf16 where the processor has it.
            options = {
                "INFERENCE_NUM_THREADS": threads * lanes,
                "NUM_STREAMS": lanes,
                "ENABLE_CPU_PINNING": False,
            }
            compiled = _CORE.compile_model(steps.build(), "CPU", options)
        self._lanes = [_Lane(compiled.create_infer_request()) for _ in range(lanes)]
        self.side_px: int = self._lanes[0].input.shape[0]

    def run(self, frame: Frame, regions: list[Region], border: int) -> Iterator[list[np.ndarray]]:
        """Flat outputs for each region, valid until the next are taken."""
        for together in batched(regions, len(self._lanes), strict=False):
            own, *others = lanes = self._lanes[: len(together)]
            for lane, region in zip(lanes, together, strict=True):
                self._cut(frame, region, border, lane.input)
            for lane in others:
                lane.request.start_async()
            own.request.infer(share_outputs=True)
            for lane in others:
                lane.request.wait()
            yield from (lane.outputs for lane in lanes)

    def _cut(self, frame: Frame, region: Region, border: int, square: np.ndarray) -> None:
        matrix = region.from_unit_square() * frame.height
        matrix[:, :2] /= self.side_px
        matrix[:, 2] += matrix[:, :2].sum(1) / 2 - 0.5  # OpenCV counts from pixel centres.
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cv2.warpAffine(frame.rgb, matrix, (self.side_px, self.side_px), square, flags, border)
