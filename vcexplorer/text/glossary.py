"""What the terms on screen mean, for the pointer that rests on one."""

import re

from vcexplorer.text.i18n import N_, _

# How a term appears in a sentence, and what it means.
_TERMS = [
    (N_("dichotom"), N_("A dichotomy is a labeling of these points that some h in H produces.")),
    (N_("shatter"), N_("Points are shattered when every one of their 2ᴺ labelings is a dichotomy.")),
    (N_("break point"), N_("k is a break point when no k points, however placed, are shattered.")),
    (
        N_("hypothesis"),
        N_("A hypothesis h labels every input. The hypothesis set H is all those that the learner may choose from."),
    ),
    (N_("gap"), N_("The gap of an h is the distance between its E_in and its E_out.")),
    (N_("bad"), N_("A sample is bad when some h has a gap above ε on it; otherwise it is ε-representative.")),
    ("d_VC", N_("d_VC, the VC dimension, is the largest N for which some N points are shattered.")),
    ("m_H", N_("The growth function m_H(N): the most dichotomies over all placements of N points.")),
    ("B(", N_("B(N, k) is the most rows of length N in which no k columns are shattered.")),
    ("E_in", N_("E_in is the share of the sample that h gets wrong.")),
    ("E_out", N_("E_out is the share of the whole population that h gets wrong.")),
    ("ε", N_("ε is a tolerance: how far E_in may be from E_out.")),
    ("δ", N_("δ is an upper bound on the probability that the sample is bad.")),
    ("Ω", N_("Ω is the gap that the bound allows: the price of the hypothesis set's complexity.")),
]


def explain(text: str) -> str:
    """The meanings of the first few terms in a text."""
    found = [
        (match.start(), _(meaning)) for term, meaning in _TERMS if (match := re.search(re.escape(_(term)), text, re.I))
    ]
    return "\n".join(meaning for _at, meaning in sorted(found)[:4])
