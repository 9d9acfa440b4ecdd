"""Painting: style, text, marks and regions. There are no widgets here."""
