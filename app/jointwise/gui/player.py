"""A video player: the picture, its figures, and the transport bar."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PyQt6.QtCore import QPointF, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QHideEvent, QPainter, QPaintEvent, QPolygonF
from PyQt6.QtWidgets import QComboBox, QPushButton, QWidget

from jointwise.gui.parts import STRETCH, column, row, shortcut, text
from jointwise.gui.stage import Stage
from jointwise.render.figures import Figure
from jointwise.video.frame import Frame
from jointwise.video.playback import FrameServer
from jointwise.workflows.playhead import SPEEDS, Playhead, clock_text

_TICK_MS = 15
_SETTLE_MS = 90
# Polygons on a square from -6 to 6.
_Shapes = list[list[tuple[float, float]]]
_PLAY: _Shapes = [[(-4, -6), (6, 0), (-4, 6)]]
_PAUSE: _Shapes = [[(x, -6), (x + 3.5, -6), (x + 3.5, 6), (x, 6)] for x in (-5, 1.5)]
_NEXT: _Shapes = [[(-5, -5), (2.5, 0), (-5, 5)], [(3, -5), (5, -5), (5, 5), (3, 5)]]
_PREVIOUS = [[(-x, y) for x, y in shape] for shape in _NEXT]


class _SymbolButton(QPushButton):
    def __init__(self, shapes: _Shapes, tip: str, on_click: Callable[[], None]) -> None:
        super().__init__()
        self.shapes = shapes
        self.setToolTip(tip)
        self.setAccessibleName(tip)
        self.setFixedSize(QSize(38, 30))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: on_click())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().buttonText())
            for shape in self.shapes:
                painter.drawPolygon(QPolygonF([QPointF(*point) for point in shape]))


class Player(QWidget):
    """Set `figures` to what should be drawn at a time, and call `refresh` when its answers change."""

    time_changed = pyqtSignal(float)
    opened = pyqtSignal()
    failed = pyqtSignal(str)
    person_clicked = pyqtSignal(int)
    _served = pyqtSignal(int, object, tuple)

    def __init__(self) -> None:
        super().__init__()
        self.figures: Callable[[float], list[Figure]] = lambda time_s: []
        self.stage = Stage()
        self._head = Playhead()
        self._server: FrameServer | None = None
        self._openings = 0
        self._requested = -1
        self._ticked_at = 0.0
        self._ticker = QTimer(self)
        self._ticker.setTimerType(Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._settler = QTimer(self)
        self._settler.setSingleShot(True)
        self._settler.timeout.connect(lambda: self.seek(self.time_s))

        self._play = _SymbolButton(_PLAY, "Play or pause (Space)", self.toggle)
        self._clock, self._frame_number = text(), text(style="muted")
        self._speed = QComboBox()
        self._speed.addItems(f"{speed:g}×" for speed in SPEEDS)
        self._speed.setToolTip("Speed (J and L)")
        self._speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._speed.activated.connect(lambda index: self.set_speed(SPEEDS[index]))
        self._controls = QWidget()
        self.bar = row(
            _SymbolButton(_PREVIOUS, "Previous frame (Left)", lambda: self.step(-1)),
            self._play,
            _SymbolButton(_NEXT, "Next frame (Right)", lambda: self.step(1)),
            *(self._speed, self._clock, self._frame_number, STRETCH),
        )
        self.bar.insertSpacing(4, 6)
        self._controls.setLayout(self.bar)
        self.setLayout(column(self.stage, self._controls, gap=8))
        self._served.connect(self._deliver)
        self.stage.clicked.connect(lambda person: self.person_clicked.emit(person) if person else None)
        self._moved()

    @property
    def time_s(self) -> float:
        return self._head.time_s

    @property
    def duration_s(self) -> float:
        return self._head.duration_s

    @property
    def frame_times_s(self) -> np.ndarray:
        return self._head.frame_times_s

    @property
    def playing(self) -> bool:
        return self._head.direction != 0

    @property
    def speed(self) -> float:
        return self._head.speed

    def open(self, path: Path) -> None:
        self.shutdown()
        opening = self._openings

        def relay(slot: Callable[..., None]) -> Callable[..., None]:
            return lambda *arguments: self._served.emit(opening, slot, arguments)

        self._server = FrameServer(path, relay(self._on_opened), relay(self._on_frame), relay(self._on_error))
        self.stage.show_message("")

    def shutdown(self) -> None:
        """Close the video. Another can be opened afterwards."""
        if self._server:
            self._server.close()
        self._server, self._head, self._requested = None, Playhead(), 0
        self._openings += 1
        self._settler.stop()
        self.stage.show_scene(None, [])
        self._moved()

    def bind_keys(self, widget: QWidget) -> None:
        for keys, act in {
            "Space": self.toggle,
            "Left": lambda: self.step(-1),
            "Right": lambda: self.step(1),
            "Shift+Left": lambda: self.seek(self.time_s - 1),
            "Shift+Right": lambda: self.seek(self.time_s + 1),
            "Home": lambda: self.seek(0),
            "End": lambda: self.seek(self.duration_s),
            "J": lambda: self._shuttle(-1),
            "K": self.pause,
            "L": lambda: self._shuttle(1),
        }.items():
            shortcut(widget, keys, act)

    def seek(self, time_s: float) -> None:
        self._head.seek(time_s)
        self._moved()

    def scrub(self, time_s: float) -> None:
        """Seek while dragging: a near picture comes at once, and the exact one when the pointer rests."""
        self._head.direction = 0
        self._head.seek(time_s)
        self._moved(rough=True)
        self._settler.start(_SETTLE_MS)

    def step(self, frames: int) -> None:
        self._head.step(frames)
        self._moved()

    def play(self) -> None:
        self._head.play()
        self._moved()

    def pause(self) -> None:
        self._head.direction = 0
        self._moved()

    def toggle(self) -> None:
        (self.pause if self.playing else self.play)()

    def set_speed(self, speed: float) -> None:
        self._head.speed = speed
        self._moved()

    def refresh(self) -> None:
        if self.stage.frame:
            self._on_frame(self.stage.frame)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.pause()

    def _shuttle(self, direction: int) -> None:
        self._head.shuttle(direction)
        self._moved()

    def _tick(self) -> None:
        now = time.perf_counter()
        self._head.advance(now - self._ticked_at)
        self._ticked_at = now
        self._moved()

    def _moved(self, rough: bool = False) -> None:
        head = self._head
        if not self.playing:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticked_at = time.perf_counter()
            self._ticker.start(_TICK_MS)
        if self._server and head.duration_s and head.frame != self._requested:
            self._server.request(head.time_s, rough)
            self._requested = -1 if rough else head.frame
        self._controls.setEnabled(self._server is not None)
        self._play.shapes = _PAUSE if self.playing else _PLAY
        self._play.update()
        self._speed.setCurrentText(f"{head.speed:g}×")
        self._clock.setText(f"{clock_text(head.time_s, 2)} / {clock_text(head.duration_s)}")
        self._frame_number.setText(f"frame {head.frame}" if head.duration_s and not self.playing else "")
        self.time_changed.emit(head.time_s)

    def _deliver(self, opening: int, slot: Callable[..., None], arguments: tuple[object, ...]) -> None:
        if opening == self._openings:
            slot(*arguments)

    def _on_opened(self, frame_times_s: np.ndarray, duration_s: float) -> None:
        self._head.frame_times_s, self._head.duration_s = frame_times_s, duration_s
        self.seek(self.time_s)
        self.opened.emit()

    def _on_frame(self, frame: Frame) -> None:
        self.stage.show_scene(frame, self.figures(frame.time_s))

    def _on_error(self, message: str) -> None:
        self.shutdown()
        self.stage.show_message("This video cannot be played", message)
        self.failed.emit(message)
