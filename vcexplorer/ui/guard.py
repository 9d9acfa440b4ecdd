"""Keeps exceptions from passing through Qt, which on Python 3.11 can end the process."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def guarded(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return guarded


class Guarded:
    """A base for widgets: an exception in an event handler goes to `sys.excepthook`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, handler in list(vars(cls).items()):
            if name.endswith(("Event", "ground")) and callable(handler):
                setattr(cls, name, _reporting(handler))
