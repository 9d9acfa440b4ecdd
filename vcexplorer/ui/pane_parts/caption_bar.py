"""Above the pane: the caption, and its challenge."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QSizePolicy,
)

from vcexplorer.model.challenges.contract import MAX_OPTIONS
from vcexplorer.model.progress import outcome_of, solved
from vcexplorer.text.i18n import _, authored
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.caption import Caption
from vcexplorer.ui.widgets.controls import button, column, holder, row
from vcexplorer.ui.widgets.live_text import Line


class CaptionBar(QFrame):
    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__()
        self.setObjectName("caption")
        self.store = store
        self._figure = figure
        self.caption = Caption()
        self.status = Line(14.5)
        self.options = [button("", partial(self._reply, index), "small") for index in range(MAX_OPTIONS)]
        self.solution = button(_("Solution"), partial(store.apply, solved), "small")
        self._replies = holder(row(*self.options, None, spacing=5))
        self._verdict = holder(row((self.status, 1), self.solution))
        for option in self.options:
            option.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._under = row(self._replies, (self._verdict, 1), spacing=12)
        layout = column(self.caption, self._under, spacing=3)
        layout.setContentsMargins(18, 4, 18, 6)
        self.setLayout(layout)
        style.changed.connect(self.present)
        store.cover.changed.connect(self.present)
        for signal in (style.changed, store.replaced):
            signal.connect(self.caption.relax)
            signal.connect(self.status.relax)

    def _reply(self, index: int) -> None:
        self.store.apply(lambda scene: replace(scene, reply=index))
        self.present()

    def present(self) -> None:
        scene = self.store.scene
        challenge = scene.challenge
        self.setVisible(bool(scene.caption or challenge))
        self.caption.present(scene.caption)
        self._replies.setVisible(bool(challenge and challenge.options))
        self._verdict.setVisible(challenge is not None and not self._figure and not self.store.cover.by_user)
        for index, option in enumerate(self.options):
            option.setVisible(challenge is not None and index < len(challenge.options))
            if challenge and index < len(challenge.options):
                option.setText(authored(challenge.options[index]).replace("&", "&&"))
                option.setChecked(index == scene.reply and (index == challenge.answer or not self._figure))
        crowded = self._replies.sizeHint().width() > 0.6 * self.window().width()
        self._under.setDirection(QBoxLayout.Direction.TopToBottom if crowded else QBoxLayout.Direction.LeftToRight)
        if challenge and not self._figure:
            outcome = outcome_of(scene)
            self.status.role = "baseline" if outcome.met else "muted"
            self.status.setText(("✓ " if outcome.met else "") + outcome.reason)
