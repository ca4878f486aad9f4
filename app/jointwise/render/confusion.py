"""A confusion matrix as a picture."""

import numpy as np
from PyQt6.QtCore import QBuffer, QRect, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from jointwise.render.scene import provide_fonts

_CELL_PX, _FONT_PX, _MARGIN_PX, _WIDEST_NAME_PX = 34, 14, 12, 260
_BLUE = (23, 92, 211)


def confusion_png(matrix: np.ndarray, names: list[str]) -> bytes:
    """Rows are the truth. A cell's shade is its share of its row."""
    provide_fonts()
    font = QFont()
    font.setPixelSize(_FONT_PX)
    metrics = QFontMetrics(font)
    names = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME_PX) for name in names]
    corner = "truth ↓  answer →"
    edge = max(map(metrics.horizontalAdvance, [*names, corner])) + 2 * _MARGIN_PX
    side = edge + _CELL_PX * len(names) + _MARGIN_PX
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    shares = matrix / matrix.sum(1, keepdims=True).clip(1)
    with QPainter(image) as painter:
        painter.setFont(font)
        for (row, column), count in np.ndenumerate(matrix):
            cell = QRect(edge + column * _CELL_PX, edge + row * _CELL_PX, _CELL_PX - 1, _CELL_PX - 1)
            painter.fillRect(cell, QColor(*_BLUE, round(14 + 241 * shares[row, column])))
            painter.setPen(QColor("white" if shares[row, column] > 0.55 else "black"))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, str(count or ""))
        painter.setPen(QColor("black"))
        middle, width = Qt.AlignmentFlag.AlignVCenter, edge - _MARGIN_PX
        for row, name in enumerate([corner, *names], -1):
            painter.drawText(
                QRect(0, edge + row * _CELL_PX, width, _CELL_PX), middle | Qt.AlignmentFlag.AlignRight, name
            )
        painter.rotate(-90)
        for column, name in enumerate(names):
            painter.drawText(QRect(-width, edge + column * _CELL_PX, width, _CELL_PX), middle, name)
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return buffer.data().data()
