"""Why does one break point force the growth function under a polynomial?"""
