"""The best hypothesis for a labeling, in words."""

from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.words import words_of
from vcexplorer.text.i18n import _, ngettext


def best_makes(hypotheses: HypothesisSet, mistakes: int) -> str:
    """Such as "The best line makes 3 mistakes", with no full stop."""
    sentence = ngettext("The best {noun} makes {n:,} mistake", "The best {noun} makes {n:,} mistakes", mistakes)
    return sentence.format(noun=words_of(hypotheses).noun, n=mistakes)


def finding_best(hypotheses: HypothesisSet, progress: float) -> str:
    """What stands in for that until it is known."""
    return _("Finding the best {noun}… {share:.0%}").format(noun=words_of(hypotheses).noun, share=progress)


def mistakes_text(mistakes: int) -> str:
    """Such as "3 mistakes"."""
    return ngettext("{n:,} mistake", "{n:,} mistakes", mistakes).format(n=mistakes)
