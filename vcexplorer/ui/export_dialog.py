"""Asks what to export, and how."""

from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from vcexplorer.core.errors import InputError
from vcexplorer.i18n import _
from vcexplorer.model.scene import Document
from vcexplorer.ui import export
from vcexplorer.ui.files import ask_where
from vcexplorer.ui.importing import complain
from vcexplorer.ui.theme import look


class ExportDialog(QDialog):
    def __init__(self, stage: QWidget, document: Document, name: str) -> None:
        super().__init__(stage.window())
        self.setWindowTitle(_("Export"))
        self._stage, self._document, self._name = stage, document, name
        self.what, self.how = QComboBox(), QComboBox()
        self.what.addItem(_("The whole pane"), None)
        for index, picture in enumerate(export.pictures(stage)):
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
        form.addRow(buttons)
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
        request = export.Request(
            self._stage.width(), self._stage.height(), picture, int(scale), handout, not (handout or look.asking)
        )
        try:
            if copy:
                QApplication.clipboard().setImage(export.image(self._document.scene, request))
            elif path := ask_where(self, _("Export"), suffix[1:].upper(), suffix, self._name):
                export.export(self._document, path, request)
            else:
                return
        except InputError as error:
            complain(self, _("Nothing was written."), error)
            return
        self.accept()
