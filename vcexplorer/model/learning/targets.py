"""Edits of the synthetic population's target."""

import numpy as np

from vcexplorer.core.geometry.labels import labels_of
from vcexplorer.core.learning.plane.targets import X, Y
from vcexplorer.model.edits import adjust
from vcexplorer.model.learning.setup import target_of
from vcexplorer.model.scene import Scene

BRUSH_RADIUS = 0.2


def move_handle(scene: Scene, index: int, height: float) -> Scene:
    """The scene with one handle of the target's boundary at another height."""
    heights = list(scene.learn.heights)
    heights[index] = round(min(max(height, -1), 1), 2)
    return adjust(scene, "learn", heights=tuple(heights))


def paint(scene: Scene, x: float, y: float, label: str) -> Scene:
    """The scene with the target changed to this label around a place."""
    is_circle = np.where(np.hypot(X - x, Y - y) < BRUSH_RADIUS, label == "+", target_of(scene.learn))
    return adjust(scene, "learn", source="painted", painted=labels_of(is_circle.tolist()))
