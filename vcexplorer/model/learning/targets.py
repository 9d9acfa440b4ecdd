"""Edits of the synthetic population's target."""

import numpy as np

from vcexplorer.core.geometry.labels import labels_of
from vcexplorer.core.learning.plane.targets import X, Y
from vcexplorer.model.edits import adjust
from vcexplorer.model.learning.setup import target_of
from vcexplorer.model.scene import Scene

BRUSH_RADIUS = 0.2
_DABS = 40  # So many overlap even on a stroke across the whole picture.


def move_handle(scene: Scene, index: int, height: float) -> Scene:
    """The scene with one handle of the target's boundary at another height."""
    heights = list(scene.learn.heights)
    heights[index] = round(min(max(height, -1), 1), 2)
    return adjust(scene, "learn", heights=tuple(heights))


def paint(scene: Scene, start: complex, end: complex, label: str) -> Scene:
    """The scene with the target changed to this label along a stroke. A place is x + iy."""
    stroke = np.linspace(start, end, _DABS)
    is_under = (np.abs((X + 1j * Y)[:, None] - stroke) < BRUSH_RADIUS).any(axis=1)
    is_circle = np.where(is_under, label == "+", target_of(scene.learn))
    return adjust(scene, "learn", source="painted", painted=labels_of(is_circle.tolist()))
