"""Asks what to export, and how."""

from dataclasses import dataclass

from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QProgressBar, QWidget

from vcexplorer.core.tasks import Task
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.questions import ask_where, complain
from vcexplorer.ui.export.figures import FORMATS, ExportFormat, exporting, imaging
from vcexplorer.ui.export.staging import Request, pictures
from vcexplorer.ui.state.jobs import Job
from vcexplorer.ui.state.store import Store

_PROGRESS_STEPS = 1000
_HANDOUT = -1  # In place of the index of a picture.
_USUAL_SCALE = 2


@dataclass(frozen=True)
class _Variant:
    format: ExportFormat
    scale: int


class ExportDialog(QDialog):
    def __init__(self, host: QWidget, store: Store) -> None:
        super().__init__(host.window())
        self.setWindowTitle(_("Export"))
        self._host = host
        self._store = store
        self.what = QComboBox()
        self.what.addItem(_("The whole pane"), None)
        for index, picture in enumerate(pictures(host)):
            self.what.addItem(picture.accessibleName() or _("Picture {n}").format(n=index + 1), index)
        self.what.addItem(_("Every scene, as a PDF handout"), _HANDOUT)
        self.how = QComboBox()
        self._variants = [_Variant(each, scale) for each in FORMATS for scale in each.scales or [_USUAL_SCALE]]
        for variant in self._variants:
            self.how.addItem(_(variant.format.title) + (f", {variant.scale}×" if variant.format.scales else ""))
        self.how.setCurrentIndex([variant.scale for variant in self._variants].index(_USUAL_SCALE))
        self.progress = QProgressBar(textVisible=False, maximum=_PROGRESS_STEPS)
        self.progress.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self.save = buttons.button(QDialogButtonBox.StandardButton.Save)
        self.copy = buttons.addButton(_("Copy as a picture"), QDialogButtonBox.ButtonRole.ActionRole)
        form = QFormLayout(self)
        form.addRow(_("What"), self.what)
        form.addRow(_("Format"), self.how)
        form.addRow(self.progress)
        form.addRow(buttons)
        self._job = Job(self)
        self._job.advanced.connect(lambda: self.progress.setValue(round(_PROGRESS_STEPS * self._job.progress)))
        self.finished.connect(self._job.cancel)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        self.copy.clicked.connect(lambda: self._run(self._copying()))
        self.what.currentIndexChanged.connect(lambda: self._offer_choices(busy=False))

    @property
    def _is_handout(self) -> bool:
        return bool(self.what.currentData() == _HANDOUT)

    @property
    def _variant(self) -> _Variant:
        return self._variants[self.how.currentIndex()]

    def _offer_choices(self, busy: bool) -> None:
        if self._is_handout:
            self.how.setCurrentIndex([variant.format.has_pages for variant in self._variants].index(True))
        self.progress.setVisible(busy)
        for choice in (self.what, self.save):
            choice.setEnabled(not busy)
        for choice in (self.how, self.copy):
            choice.setEnabled(not (busy or self._is_handout))

    def _request(self) -> Request:
        cover = self._store.cover
        return Request(
            self._host.width(),
            self._host.height(),
            picture=None if self._is_handout else self.what.currentData(),
            scale=self._variant.scale,
            handout=self._is_handout,
            hidden=cover.by_user,
            revealed=not (self._is_handout or cover.by_question),
        )

    def _save(self) -> None:
        desk = self._store.desk
        suffix = self._variant.format.suffix
        name = f"{desk.title}-{'handout' if self._is_handout else self._store.scene.pane}"
        if path := ask_where(self, _("Export"), suffix[1:].upper(), suffix, name, desk.tables):
            self._run(exporting(self._store.document, path, self._request()))

    def _copying(self) -> Task[None]:
        QApplication.clipboard().setImage((yield from imaging(self._store.scene, self._request())))

    def _run(self, task: Task[None]) -> None:
        """With progress. Cancel stops it, and then nothing is written."""

        def reported() -> Task[bool]:
            try:
                yield from task
            except InputError as error:
                self._offer_choices(busy=False)
                complain(self, _("Nothing was written."), error)
                return False
            return True

        self._offer_choices(busy=True)
        self._job.start(reported(), lambda is_done: self.accept() if is_done else None, at_once=0)
