"""The Snapshot and Record buttons."""

from datetime import datetime
from pathlib import Path

import platformdirs
from PyQt6.QtWidgets import QWidget

from jointwise.gui import dialogs
from jointwise.gui.jobs import EXPECTED_ERRORS, explain
from jointwise.gui.parts import Notice, button, row
from jointwise.gui.stage import Stage
from jointwise.workflows.playhead import clock_text
from jointwise.workflows.preferences import Preferences
from jointwise.workflows.recording import Recording, save_snapshot


class KeepButtons(QWidget):
    """They save what the stage shows, so a skeleton-only view saves no picture."""

    def __init__(self, stage: Stage, notice: Notice, preferences: Preferences) -> None:
        super().__init__()
        self._stage, self._notice, self._preferences = stage, notice, preferences
        self._recording: Recording | None = None
        self.snapshot = button("Snapshot", self._take_snapshot, tip="Save this moment as a picture")
        self.record = button("Record", self._toggle, "record", "Save a clip of what is shown")
        self.record.setCheckable(True)
        self.setLayout(row(self.snapshot, self.record))

    def add_frame(self) -> None:
        if self._recording and self._stage.frame:
            self._recording.add(self._stage.frame, self._stage.figures, self._stage.look)
            self.record.setText(f"Stop {clock_text(self._recording.length_s)}")
            if self._recording.failed:
                self.stop()

    def stop(self) -> None:
        recording, self._recording = self._recording, None
        self.record.setChecked(False)
        self.record.setText("Record")
        if recording is None:
            return
        try:
            recording.finish()
        except EXPECTED_ERRORS as error:
            self._notice.warn(explain(error))
        else:
            self._notice.tell(f"Saved {recording.path}")

    def _toggle(self) -> None:
        path = None if self._recording else self._target("Record a clip", ".mp4")
        if path and self._stage.frame:
            self._recording = Recording(path, self._stage.frame, self._stage.figures, self._stage.look)
        else:
            self.stop()

    def _take_snapshot(self) -> None:
        frame, figures, look = self._stage.frame, self._stage.figures, self._stage.look
        if frame and (path := self._target("Save the snapshot", ".png")):
            try:
                save_snapshot(frame, figures, look, path)
            except OSError as error:
                self._notice.warn(explain(error))
            else:
                self._notice.tell(f"Saved {path}")

    def _target(self, title: str, suffix: str) -> Path | None:
        folder = Path(self._preferences.folder or platformdirs.user_videos_dir())
        path = dialogs.choose_target(
            self, title, folder / f"jointwise-{datetime.now():%Y%m%d-%H%M%S}{suffix}"
        )
        if path:
            self._preferences.folder = str(path.parent)
        return path
