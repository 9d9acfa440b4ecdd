"""VC Explorer's mathematics, for scripts. Importing this loads no Qt."""

from vcexplorer.core.bounds import bound
from vcexplorer.core.errors import AmbiguousError, InputError, NoGuaranteeError, TooLargeError
from vcexplorer.core.growth import bounding_function
from vcexplorer.core.points import Points
from vcexplorer.core.resampling import resample
from vcexplorer.core.sets import hypothesis_set
from vcexplorer.core.tails import deviation_probability
from vcexplorer.io.tables.points import read_points
from vcexplorer.io.tables.populations import read_population

__all__ = [
    "AmbiguousError",
    "InputError",
    "NoGuaranteeError",
    "Points",
    "TooLargeError",
    "bound",
    "bounding_function",
    "deviation_probability",
    "hypothesis_set",
    "read_points",
    "read_population",
    "resample",
]
