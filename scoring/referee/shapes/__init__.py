"""The shapes that tiles make on the table, by the name that a game gives in its `shape`."""

from scoring.referee.hand import Hand
from scoring.referee.shapes.face_down import FaceDownHand
from scoring.referee.shapes.feet import FeetHand
from scoring.referee.shapes.line import LineHand
from scoring.referee.shapes.trains import TrainsHand
from scoring.referee.shapes.triangles import TrianglesHand

SHAPES: dict[str, type[Hand]] = {
    "line": LineHand,
    "trains": TrainsHand,
    "feet": FeetHand,
    "face-down": FaceDownHand,
    "triangles": TrianglesHand,
}
