"""Keeps exceptions from passing through Qt, which on Python 3.11 can end the process."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any


def is_handler(name: str) -> bool:
    """Whether Qt calls a method of this name to deliver an event."""
    others = ("event", "eventFilter", "drawBackground", "drawForeground", "scrollContentsBy", "focusNextPrevChild")
    return name.endswith("Event") or name in others


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def guarded(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False  # As `event` and its like must, for what they did not handle.

    return guarded


class Guarded:
    """A base for widgets: an exception in an event handler goes to `sys.excepthook`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, handler in list(vars(cls).items()):
            if is_handler(name) and callable(handler):
                setattr(cls, name, _reporting(handler))
