"""The list of keys that F1 shows."""

from PyQt6.QtWidgets import QFormLayout, QWidget

from jointwise.gui.dialogs import show_layout
from jointwise.gui.parts import heading, text

_KEYS = {
    "Everywhere": {
        "1 to 9, Q to U": "Label with that action",
        "0": "Nothing happens",
        "/": "Find or add an action by typing; then F2 renames, merges or removes it",
        "Enter, X": "Accept or reject a suggestion",
        "N, B": "Next and back",
        "Page Down, Page Up": "The neighbour in the list, or the next page",
        "G, H, V": "The grid by suggestion, likeness or label; again for one clip",
        "F": "Find similar",
        "Ctrl+Z, Ctrl+Shift+Z": "Undo and redo",
        "Ctrl+T": "Train",
        "Ctrl+F": "Search the list",
    },
    "One clip": {
        "Space, J, K, L, Left, Right": "Play, shuttle and step",
        "I, O": "Mark a span's start and end; an action's key also ends it",
        "P, Shift+P": "Choose a person or the clip; hand the label to them",
        "Up, Down, Esc": "Select a label or suggestion, or none",
        "Shift+I, Shift+O": "Move its start or end to the playhead",
        "S, M, Delete": "Split, merge, delete",
        "A": "Accept all of the clip's suggestions",
    },
    "Grid": {
        "Space, Shift+arrows, A, Esc": "Select one, a run, all that wait, or none",
        "Home, End": "The first or last clip",
        "Delete": "Take the label off",
        "O": "Open the clip",
    },
}


def show_keys(owner: QWidget) -> None:
    form = QFormLayout()
    form.setHorizontalSpacing(24)
    for title, keys in _KEYS.items():
        form.addRow(heading(title))
        for key, meaning in keys.items():
            form.addRow(text(key), text(meaning, "muted"))
    show_layout(owner, "Keys for labelling", form)
