"""One package per pane, named by its id, whose `pane.PANE` is its widget. Panes share the scene, never each other."""
