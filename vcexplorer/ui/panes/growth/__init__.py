"""How many dichotomies can N points have at most, and how fast does that grow?"""
