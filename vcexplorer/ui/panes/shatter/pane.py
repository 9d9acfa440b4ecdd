"""The Shatter pane."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QStackedWidget

from vcexplorer.core.dichotomies import Dichotomies, number_of
from vcexplorer.core.errors import TooLargeError
from vcexplorer.core.points import Points
from vcexplorer.core.text import count
from vcexplorer.i18n import _, ngettext
from vcexplorer.model import arrangements, edits
from vcexplorer.model.scene import Scene
from vcexplorer.ui.jobs import Job
from vcexplorer.ui.panes.shatter import tally
from vcexplorer.ui.panes.shatter.canvas import Canvas
from vcexplorer.ui.panes.shatter.coordinates import Coordinates
from vcexplorer.ui.panes.shatter.gallery import ALL_LISTED, Gallery, Tiles
from vcexplorer.ui.panes.shatter.player import Player
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import GAP
from vcexplorer.ui.widgets.chooser import SetChooser
from vcexplorer.ui.widgets.controls import MenuButton, Tabs, button, column, entry, row
from vcexplorer.ui.widgets.formulas import Formula
from vcexplorer.ui.widgets.painted import Figures, Line, Reason, headline
from vcexplorer.ui.widgets.pane import Pane


class ShatterPane(Pane):
    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__(store, figure)
        self.found: Dichotomies | None = None
        self._subject: object = None
        self._refusal = ""
        self._counting = Job(self)

        self.chooser, self.definition = SetChooser(store, figure), Formula()
        self.arrange = MenuButton(_("Arrange"), self._fill_arrange)
        self.snap = button(_("Snap"), self._toggle_snap, tip=_("Put points on the grid as they are added or dragged"))
        self.snap.setCheckable(True)
        self.player = Player(store)
        self.run = button(_("Run shatter test"), self.player.start, "primary")
        self.verdict, self.counts, self.reason = headline("verdict"), Figures(), Reason()
        self.canvas, self.gallery, self.table = Canvas(store), Gallery(), Coordinates(store)
        self.tabs = Tabs({"all": "", "realized": "", "impossible": "", "table": _("Coordinates")})
        self.cancel = button(_("Cancel"), self._toggle_counting, "small")
        self.hint = Line(13)
        self.hint.setText(_("Try it: drag a point, click one to flip it, click the background to add one."))
        zoom = [
            button("−", partial(self.canvas.zoom, 1 / 1.4), "small", _("Zoom out")),
            button("+", partial(self.canvas.zoom, 1.4), "small", _("Zoom in")),
            button(_("Fit"), self.canvas.fit, "small", _("Bring every point into view")),
        ]

        self._side = QStackedWidget()
        self._side.addWidget(self.gallery)
        self._side.addWidget(self.table)
        grid = QGridLayout()
        grid.setHorizontalSpacing(GAP + 6)
        grid.setVerticalSpacing(4)
        grid.addLayout(row((self.verdict, 1), self.cancel), 0, 0)
        grid.addWidget(self.counts, 0, 1)
        grid.addLayout(row((self.hint, 1), *zoom, spacing=4), 1, 0)
        grid.addLayout(row(self.tabs, None), 1, 1)
        grid.addLayout(column((self.canvas, 1), self.reason), 2, 0)
        grid.addLayout(column((self._side, 1), self.player), 2, 1)
        grid.setColumnStretch(0, 11)
        grid.setColumnStretch(1, 10)
        grid.setRowStretch(2, 1)
        self.body.addLayout(row(self.chooser, (self.definition, 1), self.arrange, self.snap, self.run))
        self.body.addLayout(grid, 1)
        self.controls(self.arrange, self.snap, self.run, self.hint, self.tabs, *zoom)

        self._counting.advanced.connect(self._present_counts)
        self.player.changed.connect(self.refresh)
        self.tabs.chosen.connect(self._choose_tab)
        self.gallery.picked.connect(lambda labels: store.apply(partial(edits.relabel, labels=labels)))
        self.canvas.selection_changed.connect(self._select_row)
        self.table.selectionModel().currentRowChanged.connect(self._select_point)
        store.replaced.connect(self._start_afresh)

    def zoom(self, factor: float | None) -> None:
        if factor is None:
            self.canvas.fit()
        else:
            self.canvas.zoom(factor)

    def _adjust(self, **changes: object) -> None:
        self.store.apply(lambda scene: edits.adjust(scene, "shatter", **changes))

    def _toggle_snap(self) -> None:
        self._adjust(snap=not self.store.scene.shatter.snap)

    def _choose_tab(self, tab: str) -> None:
        self.player.stop()
        self._adjust(table=True) if tab == "table" else self._adjust(table=False, tiles=tab)

    def _start_afresh(self) -> None:
        self.player.stop()
        self.canvas.fit(self.store.scene.hypotheses.read(self.store.scene.placement))

    def _select_row(self) -> None:
        if self.canvas.selected not in (None, self.table.currentIndex().row()):
            self.table.setCurrentIndex(self.table.rows.index(self.canvas.selected or 0, 0))

    def _select_point(self) -> None:
        index = self.table.currentIndex().row()
        self.canvas.select(index if 0 <= index < len(self.canvas.shown) else None)

    def _fill_arrange(self, menu: QMenu) -> None:
        on_line = self.store.scene.hypotheses.coordinates == 1
        for arrangement in arrangements.ON_THE_LINE if on_line else arrangements.IN_THE_PLANE:
            sizes = menu.addMenu(_(arrangement.name)) if arrangement.sizes else menu
            for size in arrangement.sizes or [0]:
                text = ngettext("{n} point", "{n} points", size).format(n=size) if size else _(arrangement.name)
                edit = partial(arrangements.arrange, arrangement=arrangement, size=size)
                entry(sizes, text, partial(self.store.apply, edit))
        menu.addSeparator()
        entry(
            menu,
            _("Remove all points"),
            partial(self.store.apply, partial(edits.with_points, points=Points())),
        )

    def _count(self, scene: Scene) -> None:
        self.found, self._refusal = None, ""
        try:
            self._counting.start(scene.hypotheses.listing(scene.placement), self._counted, at_once=0.007)
        except TooLargeError as error:
            self._counting.cancel()
            self._refusal = str(error)

    def _counted(self, found: Dichotomies) -> None:
        self.found = found
        if self._subject is not None:
            self.refresh()

    def _toggle_counting(self) -> None:
        if self._counting.running:
            self._counting.cancel()
        else:
            self._subject = None
        self.refresh()

    def present(self, scene: Scene) -> None:
        hypotheses = scene.hypotheses
        points = hypotheses.read(scene.placement)
        if (hypotheses, points) != self._subject:
            self._subject = None
            self._count(scene)
            self._subject = (hypotheses, points)
        verdict, about = hypotheses.decide(points, scene.labels), hypotheses.about
        self.player.follow(scene)
        self.player.present(scene, verdict.realized, self.found)
        testing = self.player.number
        self.chooser.present(scene)
        self.definition.present(about.definition)
        self.snap.setChecked(scene.shatter.snap)
        self.canvas.glide.setDuration(220 if testing is None else min(500, self.player.interval * 3 // 4))
        self.canvas.present(points, verdict)
        if points:
            self.reason.present(about.can if verdict.realized else about.cannot, verdict.reason, not verdict.realized)
        else:
            self.reason.present(
                _("No points yet"), _("No points have one labeling, the empty one, and any h gives it.")
            )
        self._present_counts()

        table = scene.shatter.table and testing is None and not self.figure
        kind = "realized" if len(points) > ALL_LISTED else "all" if testing is not None else scene.shatter.tiles
        self.tabs.present("table" if table else kind)
        self._side.setCurrentIndex(table)
        if table:
            self.table.rows.present(scene)
        else:
            tiles = self._tiles(kind, len(points))
            self.gallery.present(
                hypotheses,
                points,
                tiles,
                scene.labels,
                lambda labels: testing is None or number_of(labels) <= testing,
            )

    def _tiles(self, kind: str, size: int) -> Tiles:
        if kind == "all":
            return Tiles.every(size)
        if self.found is not None:
            return Tiles.realized(self.found) if kind == "realized" else Tiles.impossible(self.found)
        if self._refusal:
            return Tiles(note=self._refusal + " " + _("The labeling on the canvas is still decided exactly."))
        return Tiles(note=_("The tiles appear when the count is done."))

    def _present_counts(self) -> None:
        scene, running = self.store.scene, self._counting.running
        size, found = len(scene.points), None if self.found is None else len(self.found)
        if found is not None:
            self.verdict.setText(tally.verdict_line(found, size))
        elif running:
            self.verdict.setText(_("Counting… {share:.0%}").format(share=self._counting.progress))
        else:
            self.verdict.setText(_("Too many points to count") if self._refusal else _("Not counted"))
        self.cancel.setVisible(found is None and not self._refusal)
        self.cancel.setText(_("Cancel") if running else _("Count"))
        self.counts.present(tally.counts(scene.hypotheses, size, found))
        numbers = {
            "all": 1 << size,
            "realized": found,
            "impossible": None if found is None else (1 << size) - found,
        }
        names = {"all": _("All {n}"), "realized": _("Realized {n}"), "impossible": _("Impossible {n}")}
        for kind, number in numbers.items():
            tab = self.tabs.buttons[kind]
            crowded = number is None or (10 < size <= ALL_LISTED)
            tab.setText(names[kind].format(n="" if crowded or number is None else count(number)).strip())
            tab.setVisible(kind == "realized" or size <= ALL_LISTED)


PANE = ShatterPane
