"""The sets that ship with the app. Each has its mathematics, its words and its handles."""
