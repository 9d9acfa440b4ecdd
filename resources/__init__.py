"""Data that ships with the app. Read it through `vcexplorer.assets`."""
