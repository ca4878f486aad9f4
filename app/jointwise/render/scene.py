"""A frame with its figures: the one piece of drawing that the window and written video share."""

import sys
from functools import cache
from typing import Any

import cv2
import numpy as np
from PyQt6 import sip
from PyQt6.QtCore import QCoreApplication, QRectF
from PyQt6.QtGui import QColor, QGuiApplication, QImage, QPainter

from jointwise.render.figures import Figure, Look
from jointwise.render.palette import STAGE
from jointwise.render.placement import Placement
from jointwise.render.skeleton import paint_skeleton, paint_trail
from jointwise.render.tags import paint_tags
from jointwise.video.frame import Frame


def paint_scene(
    painter: QPainter, placement: Placement, frame: Frame, figures: list[Figure], look: Look
) -> None:
    painter.save()
    painter.setClipRect(placement.area)
    if look.picture:
        _paint_picture(painter, placement, frame)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for figure in sorted(figures, key=lambda figure: figure.pose.size):
        if look.trails:
            paint_trail(painter, placement, figure)
        paint_skeleton(painter, placement, figure, look.evidence)
    paint_tags(painter, placement, figures)
    painter.restore()


def annotated(frame: Frame, figures: list[Figure], look: Look) -> Frame:
    """The scene as a frame of its own. Any thread may call this."""
    provide_fonts()
    # Qt paints several times faster on 32-bit pixels.
    pixels = np.empty((frame.height, frame.width, 4), np.uint8)
    image = as_image(pixels)
    image.fill(QColor(STAGE))
    with QPainter(image) as painter:
        paint_scene(painter, Placement(QRectF(image.rect()), look.mirror), frame, figures, look)
    return Frame(frame.time_s, cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGB))


def _paint_picture(painter: QPainter, placement: Placement, frame: Frame) -> None:
    """OpenCV scales it to the screen's own pixels, which is much faster than Qt's smooth scaling."""
    device = painter.device()
    density = device.devicePixelRatioF() if device else 1.0
    size = (placement.area.size() * density).toSize()
    if size.isEmpty():
        return
    bgra = cv2.cvtColor(frame.rgb, cv2.COLOR_RGB2BGRA)
    pixels = cv2.resize(cv2.flip(bgra, 1) if placement.mirror else bgra, (size.width(), size.height()))
    image = as_image(pixels)
    image.setDevicePixelRatio(density)
    painter.drawImage(placement.area.topLeft(), image)


def as_image(pixels: np.ndarray) -> QImage:
    """RGB or BGRA. The image shares the array's memory, so the array must outlive it."""
    height, width, channels = pixels.shape
    layout = QImage.Format.Format_RGB888 if channels == 3 else QImage.Format.Format_RGB32
    memory: Any = sip.voidptr(pixels.ctypes.data)  # Given bytes, Qt would paint on a copy.
    return QImage(memory, width, height, pixels.strides[0], layout)


@cache
def provide_fonts() -> QCoreApplication:
    """Qt draws text only once an application exists. Without a window, that needs no display."""
    # Qt's offscreen platform finds the system's fonts only on Linux; elsewhere the usual one always starts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    return QCoreApplication.instance() or QGuiApplication(["jointwise", *platform])
