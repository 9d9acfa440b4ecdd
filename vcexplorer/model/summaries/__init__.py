"""What a pane may claim for a scene, as numbers and in words."""
