"""One package per pane. Panes share the scene, never each other."""
