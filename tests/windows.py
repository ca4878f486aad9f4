"""Using the window as a person would."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QImage
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QLabel, QPushButton

from cameras import RATE_HZ, FedSource
from jointwise.gui import dialogs
from jointwise.video.frame import Frame

PATIENCE_MS = 60_000


def wait(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


def click(parent, title):
    (found,) = [
        each for each in parent.findChildren(QPushButton) if each.isVisible() and each.text() == title
    ]
    assert found.isEnabled()
    click_at(found, found.rect().center())


def click_at(widget, point):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)


def choose(menu, title):
    menu.aboutToShow.emit()
    (item,) = [each for each in menu.actions() if each.text() == title]
    item.trigger()


def answer(monkeypatch, question, reply):
    """`question` names a function of `gui.dialogs`."""
    monkeypatch.setattr(dialogs, question, lambda *_: reply)


def texts(widget):
    labels = [*widget.findChildren(QLabel), *widget.findChildren(QPushButton)]
    return [label.text() for label in labels if label.isVisible()]


def screenshot(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    rgba = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return rgba.reshape(image.height(), image.width(), 4)[..., :3]


def pixels_of(colour, rgb, tolerance=12):
    """Where a picture has that colour."""
    return np.abs(rgb.astype(int) - QColor(colour).getRgb()[:3]).max(-1) <= tolerance


class Performance:
    """Shows pictures to Live, each as soon as the one before it is on screen."""

    def __init__(self, qtbot, window):
        self.live, self._qtbot, self._source, self._shown = window.live, qtbot, FedSource(), 0
        self.live.source = self._source
        window.show_workspace("live")

    def show(self, pictures):
        """Returns the actions that were named meanwhile."""
        named = set()
        for rgb in pictures:
            time_s, self._shown = self._shown / RATE_HZ, self._shown + 1
            self._source.queue.put(Frame(time_s, rgb))
            wait(self._qtbot, lambda time_s=time_s: self.live.view and self.live.view.posed_s == time_s)
            named |= {figure.action.action for figure in self.live.stage.figures if figure.action}
        return named
