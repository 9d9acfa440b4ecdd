"""The seeded experiments of the lectures."""
