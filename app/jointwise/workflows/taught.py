"""The actions taught in Live. Their takes are kept as landmarks only, and the model is made from them."""

import hashlib
import json
import secrets
import unicodedata
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from jointwise.errors import JointwiseError
from jointwise.folders import data_folder
from jointwise.pose.tracks import Track
from jointwise.workflows.settings import Settings
from jtgraphformer.files import replacing
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec
lazy from jointwise.workflows.examples import Example
lazy from jointwise.workflows.teach import teach

FORMAT = 1
MIN_TAKES = 3
MAX_NAME_LENGTH = 60


class TaughtActions:
    """Every call reads the disk and every change is saved at once, so two windows can share the folder."""

    def __init__(self) -> None:
        self.folder = data_folder() / "taught"
        self._index = self.folder / "actions.json"

    def actions(self) -> dict[str, list[str]]:
        """Each action's takes, by their ids."""
        if not self._index.exists():
            return {}
        try:
            document = json.loads(self._index.read_bytes())
            if document["format"] > FORMAT:
                raise JointwiseError(f"{self._index} was made by a newer Jointwise. Upgrade to use it.")
            return {
                name: [bytes.fromhex(id_).hex() for id_ in ids] for name, ids in document["actions"].items()
            }
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            raise JointwiseError(
                f"{self._index} is damaged. Restore it from a backup, or delete it to teach from the start."
            ) from error

    def checked_name(self, typed: str) -> str:
        """The name as it is stored. One that differs from a taught action only in case is that action."""
        name = " ".join(unicodedata.normalize("NFC", typed).split())
        if not name or len(name) > MAX_NAME_LENGTH:
            raise JointwiseError(f"Give the action a name of 1 to {MAX_NAME_LENGTH} characters.")
        if name.casefold().replace(" ", "_") in ModelSpec.read(BUILT_IN_MODEL).class_names:
            raise JointwiseError(f"“{name}” is built in. Choose another name.")
        return next((known for known in self.actions() if known.casefold() == name.casefold()), name)

    def take(self, id_: str) -> Track:
        path = self._take_path(id_)
        try:
            with path.open("rb") as file, np.load(file) as take:
                return Track(1, take["times_s"], take["landmarks"])
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise JointwiseError(
                f"The take {path} is missing or damaged. Do it again, or delete it."
            ) from error

    def add_take(self, name: str, track: Track, in_place_of: str | None = None) -> None:
        actions, id_ = self.actions(), secrets.token_hex(8)
        with replacing(self._take_path(id_)) as partial, partial.open("wb") as file:
            np.savez(file, times_s=track.times_s - track.start_s, landmarks=track.landmarks)
        ids = actions.setdefault(name, [])
        place = ids.index(in_place_of) if in_place_of in ids else len(ids)
        dropped, ids[place : place + 1] = ids[place : place + 1], [id_]
        self._save(actions, dropped)

    def remove_take(self, id_: str) -> None:
        self._save(
            {name: [each for each in ids if each != id_] for name, ids in self.actions().items()}, [id_]
        )

    def remove(self, name: str) -> None:
        actions = self.actions()
        self._save(actions, actions.pop(name, []))

    def rename(self, name: str, typed: str) -> str:
        actions, new = self.actions(), self.checked_name(typed)
        if new == name:
            new = " ".join(typed.split())
        elif new in actions:
            raise JointwiseError(f"“{new}” is taken. Choose another name.")
        self._save({new if each == name else each: ids for each, ids in actions.items()}, [])
        return new

    def model_path(self) -> Path | None:
        """Where the model of today's takes belongs. New takes or new built-in weights give a new place."""
        return self._model_path(self._learnable())

    def applied_to(self, settings: Settings) -> Settings:
        """With the taught model if it is up to date, unless the settings name a model."""
        path = None if settings.model else self.model_path()
        return replace(settings, model=path) if path and path.exists() else settings

    def learn(self, settings: Settings, on_progress: Callable[[float], None] | None = None) -> list[str]:
        """Bring the model up to date. Returns the lines of the report, if there was anything to do."""
        actions, lines = self._learnable(), []
        path = self._model_path(actions)
        if path and not path.exists():
            examples = [
                Example(name, self.take(id_), f"{name}, take {number}")
                for name, ids in actions.items()
                for number, id_ in enumerate(ids, 1)
            ]
            lines = teach(examples, replace(settings, model=None), path, on_progress=on_progress).lines()
        for stale in set(self.folder.glob("model-*.safetensors")) - {path}:
            stale.unlink(missing_ok=True)
        return lines

    def _learnable(self) -> dict[str, list[str]]:
        return {name: ids for name, ids in self.actions().items() if len(ids) >= MIN_TAKES}

    def _model_path(self, actions: dict[str, list[str]]) -> Path | None:
        if not actions:
            return None
        digest = hashlib.sha256(json.dumps(actions).encode() + BUILT_IN_MODEL.read_bytes()).hexdigest()
        return self.folder / f"model-{digest[:16]}.safetensors"

    def _take_path(self, id_: str) -> Path:
        return self.folder / "takes" / f"{id_}.npz"

    def _save(self, actions: dict[str, list[str]], dropped: list[str]) -> None:
        document = {"format": FORMAT, "actions": {name: ids for name, ids in actions.items() if ids}}
        with replacing(self._index) as partial:
            partial.write_text(json.dumps(document, indent=1), encoding="utf-8")
        for id_ in dropped:
            self._take_path(id_).unlink(missing_ok=True)
