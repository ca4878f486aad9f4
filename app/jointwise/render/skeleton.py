"""A person's bones, joints and trails."""

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from jointwise.pose.landmarks import EARS, LIMB_JOINTS, Pose
from jointwise.render.figures import Figure
from jointwise.render.palette import HIGHLIGHT, INK, evidence_colour, person_colour
from jointwise.render.placement import Placement
from jtgraphformer.skeletons import BODY, HEAD

_BONES = [bone for bone in BODY.bones if HEAD not in bone]
# Each runs from one of the model's joints to a landmark that it does not use: the hands and the feet.
_TIPS = [(5, 19), (6, 20), (11, 31), (12, 32)]


def head_of(pose: Pose) -> tuple[np.ndarray, float]:
    """The centre and the radius, in frame heights."""
    ears = pose.points[EARS]
    return ears.mean(0), max(0.17 * pose.size, 0.55 * float(np.hypot(*(ears[0] - ears[1]))))


def paint_skeleton(painter: QPainter, placement: Placement, figure: Figure, evidence: bool) -> None:
    pose = figure.pose
    head, head_radius = head_of(pose)
    joints = placement.to_surface(np.vstack([head, pose.points[LIMB_JOINTS]]))
    landmarks = placement.to_surface(pose.points)
    seen = [bool(pose.seen[EARS].any()), *pose.seen[LIMB_JOINTS].tolist()]
    width = _line_width(placement, pose)
    radius = head_radius * placement.scale

    strengths = np.zeros(len(joints))
    colours = [person_colour(figure.person)] * len(joints)
    if evidence and figure.evidence is not None and figure.evidence.max() > 0:
        strengths = figure.evidence / figure.evidence.max()
        colours = [evidence_colour(strength) for strength in strengths]

    # A line has the colour of its far end, so that a forearm follows its wrist.
    lines = [(QLineF(joints[a], joints[b]), colours[b]) for a, b in _BONES if seen[a] and seen[b]]
    lines += [(QLineF(joints[a], landmarks[b]), colours[a]) for a, b in _TIPS if seen[a] and pose.seen[b]]

    def stroke(colour: str | None, line_width: float, alpha: int = 255) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for line, own in lines:
            painter.setPen(_pen(colour or own, line_width, alpha))
            painter.drawLine(line)
        if seen[HEAD]:
            painter.setPen(_pen(colour or colours[HEAD], line_width - 0.3 * width, alpha))
            painter.drawEllipse(joints[HEAD], radius, radius)

    if figure.highlighted:
        stroke(HIGHLIGHT, 2.6 * width, 230)
    stroke(INK, 1.6 * width, 110)
    stroke(None, width)
    painter.setBrush(QColor("white"))
    for joint in range(HEAD + 1, len(joints)):
        if seen[joint]:
            size = width * (0.95 + 1.3 * float(strengths[joint]))
            painter.setPen(_pen(colours[joint], size * 0.8))
            painter.drawEllipse(joints[joint], size, size)


def paint_trail(painter: QPainter, placement: Placement, figure: Figure) -> None:
    """The joint trajectory graph: each joint is joined to itself in the next frame."""
    if figure.trail is None:
        return
    width, colour = _line_width(placement, figure.pose), person_colour(figure.person)
    earlier: dict[int, QPointF] = {}
    for age, joints in enumerate(figure.trail, 1):
        nearness = age / len(figure.trail)
        points = {i: point for i, point in enumerate(placement.to_surface(joints)) if joints[i, 2]}
        painter.setPen(_pen(colour, 0.25 * width, round(90 * nearness)))
        for a, b in _BONES:
            if a in points and b in points:
                painter.drawLine(points[a], points[b])
        painter.setPen(_pen(colour, 0.7 * width * nearness, round(220 * nearness)))
        for joint in points.keys() & earlier.keys():
            painter.drawLine(earlier[joint], points[joint])
        earlier = points


def _line_width(placement: Placement, pose: Pose) -> float:
    return max(min(0.028 * pose.size, 0.008) * placement.scale, 1.6)


def _pen(colour: str, width: float, alpha: int = 255) -> QPen:
    shade = QColor(colour)
    shade.setAlpha(alpha)
    return QPen(shade, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
