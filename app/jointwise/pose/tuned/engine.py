"""Following known people with the landmark network alone, and confirming new ones."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from jointwise.pose.landmarks import EARS, LIMB_JOINTS, NOSE, Pose
from jointwise.pose.networks import PoseNetworks
from jointwise.pose.tuned.detector import Detection, Detector
from jointwise.pose.tuned.landmarker import Landmarker, Sighting
from jointwise.pose.tuned.region import Region
from jointwise.pose.tuned.search import Search
from jointwise.video.frame import Frame

_KEEP_PRESENCE = 0.5
_NEW_PRESENCE = 0.9
# The network reports high presence on furniture too, but its heat maps stay blurred there: about 0.35,
# against 0.6 to 0.9 on people.
_SURE_SHARPNESS = 0.56
_DOUBTFUL_SHARPNESS = 0.37
# Between the two, the detector's score makes up the rest. Furniture is still, so what moves needs less.
_SURE_TOGETHER_STILL, _SURE_TOGETHER_MOVING = 1.3, 0.9
_MOVING_SHARE = 0.2
# Both networks will also make a second, smaller person out of somebody's legs, but with a faint face.
_FACE_ON_A_BODY_SCORE = 0.65
# Beside people who are already followed, fainter finds are nearly all furniture, and each costs a look.
_LEAST_SCORE_STILL, _LEAST_SCORE_MOVING = 0.55, 0.4
_PROMISING_SHARPNESS = 0.33
_DOUBT_LIMIT_S = 1.5
_MIN_REGION_SIDE = 0.1
_LOOK_AGAIN_MISMATCH = 0.25
_RETRY_LOST_S = 0.5
_CANDIDATES_A_FRAME = 4
_REFUSED_FOR_S = 1.0
_REFUSED_WHILE_STILL_S = 4.0
# A newcomer takes the place of the smallest person only if clearly nearer, so that places do not flicker.
_NEARER = 1.3


@dataclass(eq=False)
class _Followed:
    sighting: Sighting
    seen_s: float
    doubted_s: float = 0.0
    velocity: np.ndarray = field(default_factory=lambda: np.zeros(2))

    def expected(self, frame: Frame) -> Region:
        return self.sighting.region.moved(*self.velocity * (frame.time_s - self.seen_s))


@dataclass(frozen=True, eq=False)
class _Refusal:
    region: Region
    box: np.ndarray
    until_s: float

    def holds(self, time_s: float, search: Search) -> bool:
        late_s = time_s - self.until_s
        return late_s < 0 or (
            late_s < _REFUSED_WHILE_STILL_S and search.moving_share(self.box) < _MOVING_SHARE / 4
        )


class TunedEngine:
    def __init__(self, networks: PoseNetworks, max_people: int, threads: int, lanes: int) -> None:
        cv2.setNumThreads(1)
        self._detector = Detector(networks.detector, threads)
        self._landmarker = Landmarker(networks.landmarker, threads, lanes)
        self._max_people = max_people
        self.reset()

    def reset(self) -> None:
        self._followed: list[_Followed] = []
        self._refused: list[_Refusal] = []
        self._search: Search | None = None

    def close(self) -> None:
        self.reset()

    def find(self, frame: Frame) -> list[Pose]:
        present: list[_Followed] = []
        lost = []
        # Of two regions that slide onto one body, the sharper keeps it.
        people = sorted(self._followed, key=lambda person: -person.sighting.sharpness)
        sightings = self._landmarker.look_at_each(frame, [person.expected(frame) for person in people])
        for person, sighting in zip(people, sightings, strict=True):
            if self._follow(person, sighting, frame, present):
                present.append(person)
            elif frame.time_s - person.seen_s < _RETRY_LOST_S:
                lost.append(person)
        self._admit_newcomers(frame, present)
        self._followed = present + lost
        return [person.sighting.pose for person in present]

    def _follow(self, person: _Followed, sighting: Sighting, frame: Frame, present: list[_Followed]) -> bool:
        elapsed_s = max(frame.time_s - person.seen_s, 1e-3)
        last = person.sighting.region
        if (
            sighting.presence >= 0.1
            and person.expected(frame).mismatch(sighting.region) > _LOOK_AGAIN_MISMATCH
        ):
            sighting = self._landmarker.look(frame, sighting.region)
        if not _is_person(sighting, _KEEP_PRESENCE) or any(_same_body(sighting, p.sighting) for p in present):
            return False
        blurred = sighting.sharpness < _DOUBTFUL_SHARPNESS
        person.doubted_s = max(person.doubted_s + (elapsed_s if blurred else -elapsed_s), 0.0)
        if person.doubted_s > _DOUBT_LIMIT_S:
            return False
        velocity = np.array([sighting.region.x - last.x, sighting.region.y - last.y]) / elapsed_s
        person.velocity += (velocity - person.velocity) * elapsed_s / (elapsed_s + 0.15)
        person.sighting, person.seen_s = sighting, frame.time_s
        return True

    def _admit_newcomers(self, frame: Frame, present: list[_Followed]) -> None:
        search = self._search = self._search or Search(frame)
        tiles = search.tiles_due(frame, [person.sighting.pose for person in present])
        self._refused = [refusal for refusal in self._refused if refusal.holds(frame.time_s, search)]
        detections = [detection for tile in tiles for detection in self._detector.detect(frame, tile)]
        tried = 0
        for detection in sorted(detections, key=lambda detection: -detection.score):
            if tried == _CANDIDATES_A_FRAME or not self._is_worth_a_look(detection, present, search):
                continue
            tried += 1
            sighting = self._settle(frame, detection.region)
            convincing = _is_convincing(sighting, detection, search.moving_share(sighting.pose.box))
            if not (convincing and self._admit(sighting, frame.time_s, present)):
                until_s = frame.time_s + (_REFUSED_FOR_S if present else 0.25)
                self._refused.append(_Refusal(detection.region, sighting.pose.box, until_s))

    def _admit(self, sighting: Sighting, time_s: float, present: list[_Followed]) -> bool:
        twins = [person for person in present if _same_body(sighting, person.sighting)]
        if any(twin.sighting.sharpness > sighting.sharpness - 0.1 for twin in twins):
            return False
        present[:] = [*(person for person in present if person not in twins), _Followed(sighting, time_s)]
        if len(present) > self._max_people:
            present.remove(min(present, key=lambda person: person.sighting.region.side))
        return True

    def _is_worth_a_look(self, detection: Detection, present: list[_Followed], search: Search) -> bool:
        region = detection.region
        head = np.r_[detection.face - region.side / 8, detection.face + region.side / 8]
        moving = search.moving_share(head) > _MOVING_SHARE / 4
        if present and detection.score < (_LEAST_SCORE_MOVING if moving else _LEAST_SCORE_STILL):
            return False
        sightings = [person.sighting for person in present]
        smallest = min(s.region.side for s in sightings) if len(present) >= self._max_people else 0.0
        sure = [s.pose for s in sightings if s.sharpness >= _DOUBTFUL_SHARPNESS]
        on_a_body = any(
            s.sharpness >= _SURE_SHARPNESS and _within(detection.face, s.pose.box) for s in sightings
        )
        return (
            region.side >= max(_MIN_REGION_SIDE, _NEARER * smallest)
            and all(np.hypot(*(detection.face - _head(pose))) > 0.35 * pose.size for pose in sure)
            and (detection.score >= _FACE_ON_A_BODY_SCORE or not on_a_body)
            and all(refusal.region.mismatch(region) > 0.2 for refusal in self._refused)
        )

    def _settle(self, frame: Frame, region: Region) -> Sighting:
        """A real person is still there when the network frames the picture by its own answer."""
        for _ in range(3):
            sighting = self._landmarker.look(frame, region)
            promising = _is_person(sighting, _KEEP_PRESENCE) and sighting.sharpness >= _PROMISING_SHARPNESS
            if not promising or region.mismatch(sighting.region) < _LOOK_AGAIN_MISMATCH / 2:
                break
            region = sighting.region
        return sighting


def _is_convincing(sighting: Sighting, detection: Detection, moving_share: float) -> bool:
    together = _SURE_TOGETHER_MOVING if moving_share >= _MOVING_SHARE else _SURE_TOGETHER_STILL
    needed = np.clip(together - detection.score, _DOUBTFUL_SHARPNESS, _SURE_SHARPNESS)
    return _is_person(sighting, _NEW_PRESENCE) and sighting.sharpness >= needed


def _is_person(sighting: Sighting, presence: float) -> bool:
    return (
        sighting.presence >= presence
        and sighting.region.side >= _MIN_REGION_SIDE
        and sighting.pose.seen[[NOSE, *LIMB_JOINTS]].sum() >= 3
    )


def _within(point: np.ndarray, box: np.ndarray) -> bool:
    return bool((box[:2] <= point).all() and (point <= box[2:]).all())


def _head(pose: Pose) -> np.ndarray:
    return pose.points[[NOSE, *EARS]].mean(0)


def _same_body(first: Sighting, second: Sighting) -> bool:
    """Whether two poses lie on one person, whichever way round left and right are."""
    one, other = first.pose, second.pose
    if min(first.sharpness, second.sharpness) < _SURE_SHARPNESS and _overlap(one.box, other.box) > 0.5:
        return True
    size = max(one.size, other.size)
    middles = (one.points[LIMB_JOINTS] - other.points[LIMB_JOINTS]).reshape(-1, 2, 2).mean(1)
    shoulders, _, _, hips, knees, ankles = np.hypot(*middles.T) / size
    head = np.hypot(*(_head(one) - _head(other))) / size
    return bool(min(head + shoulders, shoulders + hips, hips + knees + ankles) < 0.55)


def _overlap(box: np.ndarray, other: np.ndarray) -> float:
    """The share of the smaller box that lies in the other."""
    shared = (np.minimum(box[2:], other[2:]) - np.maximum(box[:2], other[:2])).clip(0).prod()
    return float(shared / max(min((box[2:] - box[:2]).prod(), (other[2:] - other[:2]).prod()), 1e-9))
