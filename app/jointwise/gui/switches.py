"""The buttons that choose how a scene is drawn."""

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from jointwise.gui.parts import button, row
from jointwise.render.figures import Look


class LookSwitches(QWidget):
    changed = pyqtSignal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.mirror = button("Mirror", tip="Show the camera as a mirror would")
        self.skeleton = button("Skeleton only", tip="Hide the picture")
        self.evidence = button(
            "Evidence", tip="Colour the joints by their share of the evidence, from blue to red"
        )
        self.trails = button("Trails", tip="Show the joint trajectory graph of the last moments")
        switches = (self.mirror, self.skeleton, self.evidence, self.trails)
        for switch, on in zip(
            switches, (look.mirror, not look.picture, look.evidence, look.trails), strict=True
        ):
            switch.setCheckable(True)
            switch.setChecked(on)
            switch.clicked.connect(self.changed)
        self.setLayout(row(*switches))

    @property
    def look(self) -> Look:
        return Look(
            self.mirror.isChecked(),
            not self.skeleton.isChecked(),
            self.evidence.isChecked(),
            self.trails.isChecked(),
        )
