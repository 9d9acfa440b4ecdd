"""Learning in the plane, with any hypothesis set."""
