"""A frame with its figures: the one piece of drawing that the window and written video share."""

import sys
from functools import cache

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


def paint_overlay(painter: QPainter, placement: Placement, figures: list[Figure], look: Look) -> None:
    painter.save()
    painter.setClipRect(placement.area)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for figure in sorted(figures, key=lambda figure: figure.pose.size):
        if look.trails:
            paint_trail(painter, placement, figure)
        paint_skeleton(painter, placement, figure, look.evidence)
    paint_tags(painter, placement, figures)
    painter.restore()


def annotated(
    frame: Frame, figures: list[Figure], look: Look, size: tuple[int, int] | None = None, density: float = 1.0
) -> np.ndarray:
    """RGB of the frame under its overlay, scaled to `size`. Any thread may call it."""
    _font_provider()
    width, height = size or (frame.width, frame.height)
    if not look.picture:
        rgb = np.tile(np.array(QColor(STAGE).getRgb()[:3], np.uint8), (height, width, 1))
    else:
        rgb = cv2.resize(frame.rgb, (width, height))
        rgb = cv2.flip(rgb, 1) if look.mirror else rgb
    image = as_image(rgb)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        area = QRectF(0, 0, width / density, height / density)
        paint_overlay(painter, Placement(area, look.mirror), figures, look)
    return rgb


def as_image(rgb: np.ndarray) -> QImage:
    """It shares the array's memory, so the array must outlive it."""
    height, width = rgb.shape[:2]
    return QImage(sip.voidptr(rgb.ctypes.data), width, height, rgb.strides[0], QImage.Format.Format_RGB888)


@cache
def _font_provider() -> QCoreApplication:
    """Qt draws text only once an application exists. Without a window, that needs no display."""
    # Qt's offscreen platform finds the system's fonts only on Linux; elsewhere the usual one always starts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    return QCoreApplication.instance() or QGuiApplication(["jointwise", *platform])
