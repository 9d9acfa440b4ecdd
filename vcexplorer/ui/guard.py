"""Keeps exceptions from passing through Qt, which on Python 3.11 can end the process."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _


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


@contextmanager
def failing_on_errors() -> Iterator[None]:
    """Qt goes on after an exception in a slot or a handler. Raise the first one as an `InputError` instead."""
    errors: list[BaseException] = []
    usual_hook = sys.excepthook
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    try:
        yield
    finally:
        sys.excepthook = usual_hook
    if errors:
        cause = f"{type(errors[0]).__name__}: {errors[0]}"
        raise InputError(_("The picture could not be made: {cause}").format(cause=cause)) from errors[0]
