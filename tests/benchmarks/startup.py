"""From launching the process to its first painted window."""

import compileall
import statistics
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import vcexplorer

WATCH = """
import os, resource, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QGraphicsView

def report():
    print([line.split()[1] for line in open("/proc/self/status") if line.startswith("VmRSS")][0], flush=True)
    os._exit(0)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, report)
        return False

app, watcher, run = QApplication([]), Watcher(), QApplication.exec

def watch(*_):
    for widget in app.allWidgets():
        if isinstance(widget, QGraphicsView):
            widget.viewport().installEventFilter(watcher)
    run()

QApplication.exec = watch
"""
PROGRAMS = {
    "bare pyqtgraph window": "import pyqtgraph as pg\nw = pg.PlotWidget()\nw.resize(1440, 900)\nw.show()\napp.exec()",
    "VC Explorer": "from vcexplorer.app import main\nmain([])",
}


def start():
    yield "Program", "first paint, ms", "ratio", "resident, MB"
    compileall.compile_dir(Path(vcexplorer.__file__).parent, quiet=1)  # As installing does, and has done for pyqtgraph.
    times, memory = {name: [] for name in PROGRAMS}, {}
    for _ in range(9):
        for name, program in PROGRAMS.items():
            began = perf_counter()
            with subprocess.Popen([sys.executable, "-c", WATCH + program], stdout=subprocess.PIPE) as process:
                memory[name] = int(process.stdout.readline()) // 1024
                times[name].append(1e3 * (perf_counter() - began))
    medians = {name: statistics.median(values) for name, values in times.items()}
    for name, median in medians.items():
        yield name, round(median), f"{median / medians['bare pyqtgraph window']:.2f}", memory[name]


SECTIONS = {"start": start}
