"""Tasks and questions in a lesson, checked by the mathematics."""
