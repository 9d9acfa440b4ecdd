"""The open document, and the work that runs between frames."""
