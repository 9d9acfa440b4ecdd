"""The parts of a scene: what each pane remembers."""
