"""The mathematics. Nothing here imports Qt."""
