"""How rich should the hypothesis set be?"""
