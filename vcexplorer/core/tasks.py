"""Long work is a generator: it yields its progress, from 0 to 1, every few milliseconds."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Task: TypeAlias = Generator[float, None, T]


def finish(work: Task[T]) -> T:
    """Run the work to its end in one go."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


def rescaled(work: Task[T], start: float, length: float = 0.0) -> Task[T]:
    """A part of a larger work, which reports the progress of the whole: from `start`, over so great a `length`."""
    try:
        progress = 0.0
        while True:
            yield start + length * progress
            progress = next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        work.close()
