"""The kinds of challenge that a document can hold."""

from typing import TypeAlias

from vcexplorer.model.challenges.contract import Question
from vcexplorer.model.challenges.counting import (
    CollectAll,
    FillRows,
    GetStuck,
    ImpossibleLabeling,
    ReachCount,
    Shatter,
    Unshattered,
)
from vcexplorer.model.challenges.sampling import BadSample, BestLevel, GoodSample, RareDeviation, SampleSize

AnyChallenge: TypeAlias = (
    Question
    | Shatter
    | Unshattered
    | ReachCount
    | ImpossibleLabeling
    | CollectAll
    | FillRows
    | GetStuck
    | SampleSize
    | RareDeviation
    | BadSample
    | GoodSample
    | BestLevel
)
