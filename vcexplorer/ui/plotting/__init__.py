"""Plots, described as data and drawn with pyqtgraph."""
