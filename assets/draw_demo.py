"""Draw the demo clip: `python assets/draw_demo.py`.

The figure is a 3D stick body, posed by the key frames below and filmed by a fixed camera. No model is
trained on it.
"""

import sys
from pathlib import Path

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QLinearGradient, QPainter, QPen, QPolygonF
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation

from jointwise.render.scene import as_image
from jointwise.video.frame import Frame
from jointwise.video.writer import writing_video
from jointwise.workflows.demo import DEMO_CLIP

WIDTH, HEIGHT, RATE_HZ = 1280, 720, 30
SKIN, HAIR, SHIRT, TROUSERS, SHOES = "#dfa885", "#3b2a22", "#d9574a", "#2f4a73", "#23262d"
FOCAL_PX, DISTANCE_M, CAMERA_HEIGHT_M = 1080, 4.0, 1.08
SIDES = {"left": 1, "right": -1}

# Angles in degrees from hanging straight down: "out" is sideways and "ahead" is forward. Lengths in metres.
REST = {"lean": 0, "hop": 0, "turn": 0} | {
    f"{side}_{name}": angle
    for side in SIDES
    for name, angle in {
        **{"arm_out": 10, "arm_ahead": 0, "forearm_out": 7, "forearm_ahead": 12},
        **{"thigh_out": 3, "thigh_ahead": 0, "shin_out": 2, "shin_ahead": 0},
    }.items()
}


def both(**angles: float) -> dict[str, float]:
    return {f"{side}_{name}": angle for side in SIDES for name, angle in angles.items()}


def key_frames() -> list[tuple[float, dict[str, float]]]:
    """Seconds since the key frame before, and what differs from rest."""
    hand_out = {"right_arm_out": 82, "right_arm_ahead": 15, "right_forearm_out": 142}
    hand_in = {"right_arm_out": 98, "right_arm_ahead": 15, "right_forearm_out": 200}
    wave = [(0.55, hand_out), *[(0.3, hand_in), (0.3, hand_out)] * 4, (0.6, {})]

    landed = both(thigh_ahead=16, shin_ahead=-14)
    closed = landed | both(arm_out=12, forearm_out=10)
    flying = {"hop": 0.1} | both(arm_out=88, forearm_out=100, thigh_out=11, shin_out=10)
    spread = landed | both(arm_out=155, forearm_out=185, thigh_out=21, shin_out=16)
    jacks = [(0.3, closed), *[(0.24, flying), (0.24, spread), (0.24, flying), (0.24, closed)] * 5, (0.3, {})]

    tall = {"turn": 28} | both(thigh_out=7, shin_out=5)
    low = {"turn": 28, "lean": 30} | both(thigh_out=40, thigh_ahead=72, shin_out=-3, shin_ahead=-28)
    low |= both(arm_ahead=72, forearm_ahead=80, arm_out=25, forearm_out=10)
    squats = [(0.5, tall), *[(0.95, low), (0.1, low), (0.9, tall), (0.15, tall)] * 3, (0.5, {})]
    return [(0, {}), (1.0, {}), *wave, (1.2, {}), *jacks, (1.0, {}), *squats, (0.8, {})]


def direction(out: float, ahead: float, side: int) -> np.ndarray:
    out, ahead = np.radians([out, ahead])
    return np.array([side * np.sin(out) * np.cos(ahead), -np.cos(out) * np.cos(ahead), np.sin(ahead)])


def joints_of(pose: dict[str, float]) -> dict[str, np.ndarray]:
    """x is the figure's left, y is up and z is toward the camera."""
    spine = -direction(0, -pose["lean"], 1)
    joints = {"neck": 0.5 * spine, "head": 0.52 * spine + (0, 0.17, 0.01)}
    for side, sign in SIDES.items():
        joints[f"{side}_shoulder"] = 0.48 * spine + (sign * 0.18, 0, 0)
        joints[f"{side}_hip"] = np.array([sign * 0.095, 0, 0])
        for start, end, limb, length in (
            *(("shoulder", "elbow", "arm", 0.29), ("elbow", "wrist", "forearm", 0.25)),
            *(("wrist", "hand", "forearm", 0.09), ("hip", "knee", "thigh", 0.43)),
            ("knee", "ankle", "shin", 0.42),
        ):
            along = direction(pose[f"{side}_{limb}_out"], pose[f"{side}_{limb}_ahead"], sign)
            joints[f"{side}_{end}"] = joints[f"{side}_{start}"] + length * along
        joints[f"{side}_toe"] = joints[f"{side}_ankle"] + (sign * 0.05, -0.04, 0.14)
    feet = (joints["left_ankle"] + joints["right_ankle"]) / 2 - (0, 0.08 + pose["hop"], 0)
    turn = Rotation.from_euler("y", pose["turn"], degrees=True)
    return {name: turn.apply(point - feet) for name, point in joints.items()}


def filmed(point: np.ndarray) -> QPointF:
    scale = FOCAL_PX / (DISTANCE_M - point[2])
    return QPointF(WIDTH / 2 + point[0] * scale, HEIGHT / 2 - (point[1] - CAMERA_HEIGHT_M) * scale)


def paint_room(painter: QPainter) -> None:
    wall = QLinearGradient(0, 0, 0, HEIGHT)
    wall.setColorAt(0, QColor("#c9d6e2"))
    wall.setColorAt(1, QColor("#eef1f2"))
    painter.fillRect(0, 0, WIDTH, HEIGHT, wall)
    painter.fillRect(0, 556, WIDTH, HEIGHT, QColor("#cdb391"))
    painter.fillRect(0, 540, WIDTH, 16, QColor("#fafafa"))
    painter.fillRect(130, 110, 230, 280, QColor("#fafafa"))
    for column, row in np.ndindex(2, 2):
        painter.fillRect(142 + 108 * column, 122 + 133 * row, 98, 123, QColor("#a9d3ef"))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#7d9c9a"))
    painter.drawRoundedRect(QRectF(400, 610, 480, 78), 30, 30)


def paint_figure(painter: QPainter, joints: dict[str, np.ndarray], turn: float) -> None:
    at = {name: filmed(point) for name, point in joints.items()}
    metre = FOCAL_PX / DISTANCE_M

    def pen(colour: str, width_m: float) -> None:
        round_ends = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        painter.setPen(QPen(QColor(colour), width_m * metre, *round_ends))
        painter.setBrush(QColor(colour))

    def limb(start: QPointF, end: QPointF, colour: str, width_m: float) -> None:
        for shade, extra_m in ((QColor(colour).darker(125).name(), 0.008), (colour, 0)):
            pen(shade, width_m + extra_m)
            painter.drawLine(start, end)

    def spot(x_m: float, y_m: float, half_width_m: float, half_height_m: float, colour: str) -> None:
        pen(colour, 0.001)
        painter.drawEllipse(
            at["head"] + QPointF(x_m, y_m) * metre, half_width_m * metre, half_height_m * metre
        )

    for side in SIDES:
        limb(at[f"{side}_ankle"], at[f"{side}_toe"], SHOES, 0.085)
        limb(at[f"{side}_knee"], at[f"{side}_ankle"], TROUSERS, 0.11)
        limb(at[f"{side}_hip"], at[f"{side}_knee"], TROUSERS, 0.15)
    limb(at["left_hip"], at["right_hip"], TROUSERS, 0.15)
    pen(SHIRT, 0.11)
    waist = QPointF(0, -0.07 * metre)
    painter.drawPolygon(
        QPolygonF(
            [at["left_shoulder"], at["right_shoulder"], at["right_hip"] + waist, at["left_hip"] + waist]
        )
    )
    limb(at["neck"], at["head"], SKIN, 0.085)
    gaze = 0.07 * np.sin(np.radians(turn))
    spot(0, -0.02, 0.098, 0.112, HAIR)
    for sign in SIDES.values():
        spot(sign * 0.088, 0.01, 0.014, 0.024, SKIN)
    spot(gaze / 4, 0.018, 0.082, 0.1, SKIN)
    for sign in SIDES.values():
        spot(gaze + sign * 0.034, -0.004, 0.017, 0.01, "#ffffff")
        spot(gaze + sign * 0.034, -0.004, 0.008, 0.009, HAIR)
        spot(gaze + sign * 0.034, -0.027, 0.02, 0.003, HAIR)
    spot(gaze * 1.2, 0.032, 0.011, 0.009, "#bd8262")
    spot(gaze, 0.066, 0.026, 0.008, "#a3483f")
    for side in SIDES:
        shoulder, elbow, wrist, hand = (
            at[f"{side}_{name}"] for name in ("shoulder", "elbow", "wrist", "hand")
        )
        limb(shoulder, elbow, SKIN, 0.08)
        limb(shoulder, (shoulder + elbow) / 2, SHIRT, 0.105)
        limb(elbow, wrist, SKIN, 0.066)
        limb((wrist + hand) / 2, hand, SKIN, 0.075)


def draw(keys: list[tuple[float, dict[str, float]]], out: Path) -> None:
    times_s = np.cumsum([after_s for after_s, _ in keys])
    curve = PchipInterpolator(times_s, [list((REST | pose).values()) for _, pose in keys])
    with writing_video(out, (WIDTH, HEIGHT), quality=30) as writer:
        for time_s in np.arange(0, times_s[-1], 1 / RATE_HZ):
            pose = dict(zip(REST, curve(time_s), strict=True))
            rgb = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
            image = as_image(rgb)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_room(painter)
                paint_figure(painter, joints_of(pose), pose["turn"])
            writer.write(Frame(time_s, rgb))


if __name__ == "__main__":
    draw(key_frames(), Path(sys.argv[1]) if sys.argv[1:] else DEMO_CLIP)
