"""An edit gives a scene that can be saved and opened again, or it is refused."""

from decimal import Decimal

import pytest

import vcexplorer as vc
from vcexplorer.model import edits
from vcexplorer.model.presets import opening_example
from vcexplorer.model.scene import document_of


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        ("shatter", {"view": "nonsense"}),
        ("shatter", {"nonsense": 1}),
        ("shatter", {"snap": "yes"}),
        ("shatter", {"collected": ("+",)}),
        ("nonsense", {"n": 1}),
        ("bounds", {"n": 0}),
        ("bounds", {"n": 2.5}),
        ("bounds", {"delta": float("nan")}),
        ("bounds", {"kind": "nonsense"}),
        ("hoeffding.bin", {"mu": 2}),
        ("sauer", {"rows": ("++",)}),
        ("ghost", {"step": 4}),
    ],
)
def test_nonsense_is_refused(part, changes):
    with pytest.raises(vc.InputError):
        edits.adjust(opening_example(), part, **changes)


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: edits.move_point(scene, 0, (Decimal(1), Decimal(1))),
        lambda scene: edits.add_point(scene, (Decimal(1), Decimal(1))),
        lambda scene: edits.remove_points(scene, [0]),
        lambda scene: edits.choose_set(scene, "discs"),
    ],
)
def test_collected_tiles_go_when_the_points_or_the_set_change(edit):
    scene = edits.adjust(opening_example(), "shatter", collected=("++++",))
    assert edits.flip(scene, 0).shatter.collected == ("++++",)
    assert edit(scene).shatter.collected == ()


def test_equal_scenes_have_ids_of_their_own():
    scenes = document_of(*[opening_example()] * 3).scenes
    assert len({scene.id for scene in scenes}) == 3
