"""Hypothesis sets: what each must offer, how they are specified, and how they compose."""
