"""How does the growth function take the place of M?"""
