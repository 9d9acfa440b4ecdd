"""Edits to a document's list of scenes."""

from msgspec.structs import replace

from vcexplorer.model.scene import MAX_SCENES, Document
from vcexplorer.text.errors import TooLargeError
from vcexplorer.text.i18n import _


def add_scene(document: Document) -> Document:
    """Keep the scene as it is, and go on in a copy of it."""
    if len(document.scenes) >= MAX_SCENES:
        raise TooLargeError(_("A document has at most {limit} scenes.").format(limit=MAX_SCENES))
    scenes = list(document.scenes)
    at = document.at + 1
    scenes.insert(at, replace(document.scene, caption="", challenge=None, reply=None))
    return replace(document, scenes=tuple(scenes), at=at)


def remove_scene(document: Document) -> Document:
    """The document without its open scene, unless that is the only one."""
    scenes = document.scenes[: document.at] + document.scenes[document.at + 1 :]
    return replace(document, scenes=scenes, at=min(document.at, len(scenes) - 1)) if scenes else document


def move_scene(document: Document, to: int) -> Document:
    """The document with its open scene moved to the index `to`."""
    scenes = list(document.scenes)
    to = min(max(to, 0), len(document.scenes) - 1)
    scenes.insert(to, scenes.pop(document.at))
    return replace(document, scenes=tuple(scenes), at=to)


def takes_step(document: Document, by: int) -> bool:
    """Whether the scene after the open one, or before it, shows the neighbouring step of the same proof."""
    at = document.at + by
    place = document.scene.open_pane.place_in_proof
    if place is None or not 0 <= at < len(document.scenes):
        return False
    proof, step = place
    return document.scenes[at].open_pane.place_in_proof == (proof, step + by)
