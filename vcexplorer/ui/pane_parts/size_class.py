"""How much room a pane has, in the few classes by which its layout changes."""

from dataclasses import dataclass

from PySide6.QtCore import QSize

from vcexplorer.ui.drawing.theme import style

# Before scaling.
_NARROW = 840
_SHORT = 730
_SHORT_UNDER_CAPTION = 680
_VERY_SHORT = 615
_LINE_IN_EMS = 60
_BODY_TEXT = 14


@dataclass(frozen=True)
class SizeClass:
    narrow: bool
    narrow_for_text: bool  # For the size that its text now has, as on a 4:3 projector.
    short: bool  # As when presenting. The pictures come first.
    short_and_explained: bool  # Shorter still, and either magnified or under a caption that says what it is about.
    very_short: bool  # What is not the main picture must go.

    @staticmethod
    def of(size: QSize, *, captioned: bool, figure: bool) -> "SizeClass":
        """An exported `figure` keeps all of its parts, however short it is."""
        width = size.width() / style.scale
        height = size.height() / style.scale
        return SizeClass(
            narrow=width < _NARROW,
            narrow_for_text=width < _LINE_IN_EMS * style.size(_BODY_TEXT),
            short=height < _SHORT,
            short_and_explained=height < _SHORT_UNDER_CAPTION and (captioned or bool(style.smallest)) and not figure,
            very_short=height < _VERY_SHORT and not figure,
        )
