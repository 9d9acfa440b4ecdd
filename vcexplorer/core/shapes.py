"""Plain shapes to draw, in floats measured from `Points.origin`. They decide nothing."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from vcexplorer.core.points import Floats

XY: TypeAlias = tuple[float, float]
# (a, b, c) is the side where a·x + b·y + c > 0.
Plane: TypeAlias = tuple[float, float, float]


@dataclass(frozen=True)
class Cuts:
    """The intersection of half-planes."""

    planes: tuple[Plane, ...]


@dataclass(frozen=True)
class Blob:
    """All that is within `radius` of a convex polygon, whose corners run counter-clockwise."""

    corners: tuple[XY, ...]
    radius: float

    def rim(self, angles: Floats) -> Floats:
        """Its farthest point in each direction."""
        corners, directions = np.array(self.corners), np.column_stack([np.cos(angles), np.sin(angles)])
        rim: Floats = corners[(directions @ corners.T).argmax(axis=1)] + self.radius * directions
        return rim


# A hypothesis is drawn as regions that do not overlap: ○ inside them, × elsewhere.
Region: TypeAlias = Cuts | Blob


@dataclass(frozen=True)
class Link:
    """A segment or polygon that would have to lie wholly on the side of `label`."""

    corners: tuple[XY, ...]
    label: str


@dataclass(frozen=True)
class Spot:
    """Where the contradiction is."""

    at: XY
    caption: str


ProofShape: TypeAlias = Link | Spot


def blend(start: Region, end: Region, share: float) -> Region | None:
    """The region part of the way between two, or None if one cannot glide into the other."""

    def mixed(old: Floats, new: Floats) -> Floats:
        return old + share * (new - old)

    match start, end:
        case Cuts(old), Cuts(new) if len(old) == len(new):
            return Cuts(tuple((a, b, c) for a, b, c in mixed(np.array(old), np.array(new)).tolist()))
        case Blob() as old_blob, Blob() as new_blob:
            angles = np.linspace(0, 2 * np.pi, 96, endpoint=False)
            rim = mixed(old_blob.rim(angles), new_blob.rim(angles))
            return Blob(tuple((x, y) for x, y in rim.tolist()), 0.0)
    return None
