"""Points, regions and configurations."""
