"""What the user works on. Nothing here imports Qt."""
