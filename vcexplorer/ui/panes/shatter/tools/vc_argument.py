"""Why d_VC is what it is: some points that are shattered, and an argument that no more are."""

import math
from functools import partial

from vcexplorer.core.hypotheses.verdicts import Verdict
from vcexplorer.core.hypotheses.words import words_of
from vcexplorer.model import edits
from vcexplorer.text.i18n import _
from vcexplorer.ui.panes.shatter.tool import Tool
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.controls import Text, button, row


class VCArgument(Tool):
    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__(store, figure)
        self.at_least = Text(wrap=True)
        self.at_most = Text(wrap=True)
        self.show_points = button(_("Show points that it shatters"), self._show_points, "small")
        self.arrange(self.at_least, row(self.show_points, None), self.at_most, controls=(self.show_points,))

    def _show_points(self) -> None:
        self.store.apply(partial(edits.with_points, points=self.subject.hypotheses.example()))

    def present(self, verdict: Verdict) -> None:
        hypotheses = self.subject.hypotheses
        dimension = hypotheses.vc_dimension
        argument = str(words_of(hypotheses).about.argument)
        self.title.setText(_("Why {claim}").format(claim=str(hypotheses.dimension)))
        if math.isinf(dimension):
            self.at_least.say(_("For every N, some N points are shattered."))
            self.at_most.say(argument)
        else:
            self.at_least.say(
                _("At least {d}: one placement that is shattered is enough.").format(d=hypotheses.proved_shattered)
            )
            self.at_most.say(
                _("At most {d}: every placement of {more} must fail. {argument}").format(
                    d=dimension, more=dimension + 1, argument=argument
                )
            )
