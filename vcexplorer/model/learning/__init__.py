"""What the Learn pane works on, and what it works out."""
