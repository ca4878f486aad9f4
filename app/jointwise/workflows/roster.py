"""Who is who in a reviewed video: names, merged ids and people to ignore."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from jointwise.errors import JointwiseError
from jointwise.folders import data_folder
from jointwise.pose.tracks import Track
from jtgraphformer.files import replacing

FORMAT = 1


@dataclass
class Roster:
    """`merged` maps a track's id to the person whom it belongs to."""

    names: dict[int, str] = field(default_factory=dict)
    merged: dict[int, int] = field(default_factory=dict)
    ignored: set[int] = field(default_factory=set)

    def person_of(self, track: int) -> int:
        return self.merged.get(track, track)

    def merge(self, people: list[int]) -> None:
        first = min(people)
        # The name moves, so that two people do not share it once they are separated again.
        if named := [each for each in sorted(people) if each in self.names]:
            self.names[first] = self.names.pop(named[0])
        followers = [track for track, person in self.merged.items() if person in people]
        self.merged |= {track: first for track in people + followers if track != first}

    def separate(self, people: list[int]) -> None:
        self.merged = {track: own for track, own in self.merged.items() if own not in people}

    @classmethod
    def load(cls, tracks: list[Track]) -> Self:
        path = _path(tracks)
        if not path.exists():
            return cls()
        try:
            document = json.loads(path.read_bytes())
            if document["format"] > FORMAT:
                raise JointwiseError(f"{path} was made by a newer Jointwise. Upgrade to use the names in it.")
            return cls(
                {int(person): str(name) for person, name in document["names"].items()},
                {int(track): int(person) for track, person in document["merged"].items()},
                set(map(int, document["ignored"])),
            )
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            raise JointwiseError(
                f"{path} is damaged, so this video's people have lost their names."
            ) from error

    def save(self, tracks: list[Track]) -> None:
        document = {
            "format": FORMAT,
            "names": self.names,
            "merged": self.merged,
            "ignored": sorted(self.ignored),
        }
        with replacing(_path(tracks)) as partial:
            partial.write_text(json.dumps(document), encoding="utf-8")


def _path(tracks: list[Track]) -> Path:
    """Ids mean something only for these very tracks, so the tracks are the key, and not the file's name."""
    digest = hashlib.sha256()
    for track in tracks:
        digest.update(track.times_s.tobytes() + track.landmarks[0].tobytes())
    return data_folder() / "reviews" / f"{digest.hexdigest()[:32]}.json"
