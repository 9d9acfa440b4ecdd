"""Language, notation and the ways that numbers are written."""
