"""Learning is one question: which dichotomy has the greatest total weight on its ○ points?

Labels as weights give the least E_in, coin flips give the Rademacher complexity, and the sample minus the
population gives the largest gap.
"""
