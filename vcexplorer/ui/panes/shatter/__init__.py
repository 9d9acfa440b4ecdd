"""Which labelings of these points does the hypothesis set realize, and why not the rest?"""
