"""Hypothesis sets that are made of others. They use their members' dichotomies, and so are as exact."""
