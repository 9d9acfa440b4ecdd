"""The errors that are meant to be shown."""


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show."""


class TooLargeError(InputError):
    """The question is past a stated limit. It says nothing about the answer."""


class NoGuaranteeError(InputError):
    """The bound cannot promise what was asked, however much data there is."""
