"""The Learn pane: any set, in the plane."""
