"""Exact arithmetic: decimals, predicates, arrangements and separation."""
