"""The names of the points and the caption of a proof, kept clear of all that is drawn."""

from collections.abc import Mapping, Sequence

import numpy as np
from PySide6.QtGui import QPainter

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.geometry.regions import Link, ProofShape, Spot
from vcexplorer.ui.drawing import painting
from vcexplorer.ui.drawing.label_placement import Placer
from vcexplorer.ui.drawing.region_paths import Loop
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.drawing.viewport import Viewport


def annotate(
    painter: QPainter,
    view: Viewport,
    spots: Floats,
    radius: float,
    names: Mapping[int, str],
    shapes: Sequence[ProofShape],
    boundaries: Sequence[Loop],
) -> None:
    frame = view.rect.adjusted(4, 4, -4, -style.px(20))
    middle = spots.mean(axis=0)
    paths = [np.concatenate([loop, loop[:1]]) for loop in boundaries if len(loop)]
    for shape in shapes:
        if isinstance(shape, Link):
            pixels = painting.link_pixels(shape, view).tolist()
            paths.append(pixels + pixels[: len(shape.corners) > 2])
    lines = [painting.along(path, style.px(12)) for path in paths]
    if view.line:
        y = view.rect.center().y()
        lines += [painting.along([(0, y + drop), (frame.right(), y + drop)], 5) for drop in (0, style.px(26))]
    placer = Placer(frame, np.vstack([spots, spots, spots, *lines]))
    halos = any(isinstance(shape, Link) and len(shape.corners) == 1 for shape in shapes)
    for index, name in names.items():
        if view.rect.contains(*spots[index].tolist()):
            prefer = np.array([0.0, -9.0]) if view.line else spots[index] - middle
            placer.label(
                painter,
                spots[index],
                name,
                17 if len(spots) <= 8 else 14,
                "ink",
                (2.1 if halos else 1.4) * radius,
                prefer=prefer,
            )
    for shape in shapes:
        if isinstance(shape, Spot) and view.rect.contains(*(at := view.pixels(np.array(shape.at))[0]).tolist()):
            gap = style.px(48) if view.line else 2.2 * max(radius, style.px(9))
            prefer = np.array([0.0, 9.0] if view.line else [9.0, 0.0])
            placer.label(painter, at, str(shape.caption), 15, "proof", gap, bold=True, backing="card", prefer=prefer)
