"""Asks what to export, and how."""

from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QProgressBar, QWidget

from vcexplorer.core.tasks import Task
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.questions import ask_where, complain
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.export import figures
from vcexplorer.ui.state.jobs import Job
from vcexplorer.ui.state.store import Desk

_PROGRESS_STEPS = 1000


class ExportDialog(QDialog):
    def __init__(self, host: QWidget, desk: Desk) -> None:
        super().__init__(host.window())
        self.setWindowTitle(_("Export"))
        self._host, self._desk, self._document = host, desk, desk.history.present
        self.progress = QProgressBar(textVisible=False, maximum=_PROGRESS_STEPS)
        self.progress.hide()
        self._job = Job(self)
        self._job.advanced.connect(lambda: self.progress.setValue(round(_PROGRESS_STEPS * self._job.progress)))
        self.finished.connect(self._job.cancel)
        self.what, self.how = QComboBox(), QComboBox()
        self.what.addItem(_("The whole pane"), None)
        for index, picture in enumerate(figures.pictures(host)):
            self.what.addItem(picture.accessibleName() or _("Picture {n}").format(n=index + 1), index)
        self.what.addItem(_("Every scene, as a PDF handout"), -1)
        for scale in (1, 2, 3, 4):
            self.how.addItem(f"PNG, {scale}×", f".png {scale}")
        for text, suffix in (("SVG", ".svg"), ("PDF", ".pdf"), (_("The numbers of its plots, as CSV"), ".csv")):
            self.how.addItem(text, f"{suffix} 2")
        self.how.setCurrentIndex(1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self.copy = buttons.addButton(_("Copy as a picture"), QDialogButtonBox.ButtonRole.ActionRole)
        form = QFormLayout(self)
        form.addRow(_("What"), self.what)
        form.addRow(_("Format"), self.how)
        form.addRow(self.progress)
        form.addRow(buttons)
        self._choices = self.what, self.how, self.copy, buttons.button(QDialogButtonBox.StandardButton.Save)
        buttons.accepted.connect(lambda: self._finish(copy=False))
        buttons.rejected.connect(self.reject)
        self.copy.clicked.connect(lambda: self._finish(copy=True))
        self.what.currentIndexChanged.connect(self._only_pdf)

    def _only_pdf(self) -> None:
        if self.what.currentData() == -1:
            self.how.setCurrentText("PDF")
        for widget in (self.how, self.copy):
            widget.setEnabled(self.what.currentData() != -1)

    def _finish(self, copy: bool) -> None:
        handout, (suffix, scale) = self.what.currentData() == -1, self.how.currentData().split()
        suffix, picture = (".pdf", None) if handout else (suffix, self.what.currentData())
        request = figures.Request(
            self._host.width(), self._host.height(), picture, int(scale), handout, not (handout or style.asking)
        )
        name = f"{self._desk.title}-{'handout' if handout else self._document.scene.pane}"
        if copy:
            self._run(self._copying(request))
        elif path := ask_where(self, _("Export"), suffix[1:].upper(), suffix, name, self._desk.tables):
            self._run(figures.exporting(self._document, path, request))

    def _copying(self, request: figures.Request) -> Task[None]:
        QApplication.clipboard().setImage((yield from figures.imaging(self._document.scene, request)))

    def _show_as_busy(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        for choice in self._choices:
            choice.setEnabled(not busy)

    def _run(self, work: Task[None]) -> None:
        """With progress. Cancel stops it, and then nothing is written."""

        def reported() -> Task[bool]:
            try:
                yield from work
            except InputError as error:
                self._show_as_busy(False)
                self._only_pdf()
                complain(self, _("Nothing was written."), error)
                return False
            return True

        self._show_as_busy(True)
        self._job.start(reported(), lambda is_done: self.accept() if is_done else None, at_once=0)
