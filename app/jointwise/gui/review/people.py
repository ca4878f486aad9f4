"""The people of a reviewed video, each with a summary of what they did."""

from collections import defaultdict
from collections.abc import Callable

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem

from jointwise.gui import dialogs
from jointwise.gui.jobs import EXPECTED_ERRORS, explain
from jointwise.gui.parts import STRETCH, Card, Notice, button, dot, row
from jointwise.render.palette import action_colour, person_colour
from jointwise.workflows.playhead import clock_text
from jointwise.workflows.review import Review, totals

_PERSON = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PeoplePanel(Card):
    changed = pyqtSignal()

    def __init__(self, notice: Notice) -> None:
        self._notice = notice
        self._review: Review | None = None
        self.tree = QTreeWidget()
        self.rename = button("Name", self._rename, "quiet")
        self.merge = button(
            "Merge", self._merge, "quiet", "Select two or more, with Ctrl, who are one person"
        )
        self.separate = button("Separate", self._separate, "quiet", "Undo a merge")
        self.ignore = button("Ignore", self._ignore, "quiet", "Leave this person out of the result")
        super().__init__(self.tree, row(self.rename, self.merge, self.separate, self.ignore, STRETCH, gap=2))

        header = QHeaderView(Qt.Orientation.Horizontal)
        self.tree.setHeader(header)
        self.tree.setHeaderLabels(["People", "Time", "Bouts", "Reps"])
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.tree.setIndentation(10)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.tree.itemSelectionChanged.connect(self._show_buttons)
        self.tree.itemDoubleClicked.connect(self._rename)
        self._show_buttons()

    @property
    def selected(self) -> list[int]:
        return sorted({item.data(0, _PERSON) for item in self.tree.selectedItems()})

    def select(self, *people: int) -> None:
        for item in filter(None, map(self.tree.topLevelItem, range(self.tree.topLevelItemCount()))):
            item.setSelected(item.data(0, _PERSON) in people)

    def show_review(self, review: Review) -> None:
        selected = self.selected if review is self._review else []
        self._review = review
        bar = self.tree.verticalScrollBar()
        scrolled = bar.value() if bar else 0
        self.tree.clear()
        segments = defaultdict(list)
        for segment in review.result().segments if review.findings else ():
            segments[segment.person].append(segment)
        for person, tracks in review.people().items():
            ignored = person in review.roster.ignored
            seen = "ignored" if ignored else clock_text(sum(track.tracked_s for track in tracks))
            item = self._item(person, person_colour(person), review.title(person), seen)
            font = self.font()
            font.setBold(not ignored)
            font.setStrikeOut(ignored)
            item.setFont(0, font)
            for total in totals(segments[person]):
                cells = (clock_text(total.seconds, 1), str(total.bouts), str(total.repetitions or ""))
                item.addChild(self._item(person, action_colour(total.action), total.action, *cells))
            self.tree.addTopLevelItem(item)
        self.tree.expandAll()
        self.select(*selected)
        if bar:
            bar.setValue(scrolled)
        self._show_buttons()

    def _item(self, person: int, colour: str, *cells: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(cells)
        item.setData(0, _PERSON, person)
        item.setIcon(0, dot(colour))
        for place in range(1, len(cells)):
            item.setTextAlignment(place, _RIGHT)
        return item

    def _show_buttons(self) -> None:
        people, roster = self.selected, self._review.roster if self._review else None
        self.rename.setEnabled(len(people) == 1)
        self.merge.setEnabled(len(people) > 1)
        self.separate.setEnabled(bool(roster and set(people) & set(roster.merged.values())))
        self.ignore.setEnabled(bool(people))
        self.ignore.setText("Include" if roster and people and set(people) <= roster.ignored else "Ignore")

    def _change(self, act: Callable[[Review], object]) -> None:
        try:
            if self._review:
                act(self._review)
        except EXPECTED_ERRORS as error:
            self._notice.warn(explain(error))
        self.changed.emit()

    def _rename(self) -> None:
        if self._review and len(people := self.selected) == 1:
            name = dialogs.ask_text(self, "Name", "This person's name", self._review.title(people[0]))
            if name is not None:
                self._change(lambda review: review.name(people[0], name))

    def _merge(self) -> None:
        self._change(lambda review: review.merge(self.selected))

    def _separate(self) -> None:
        self._change(lambda review: review.separate(self.selected))

    def _ignore(self) -> None:
        self._change(
            lambda review: review.ignore(self.selected, not set(self.selected) <= review.roster.ignored)
        )
