"""Populations, learners and resampling."""
