"""Tell a caller how far long work has got, from wherever in that work."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

import attrs

OnProgress = Callable[[float], object]
_NOTICEABLE = 0.005


@attrs.define
class _Progress:
    tell: OnProgress
    done: float = 0
    told: float = 0


_progress = ContextVar[_Progress | None]("progress", default=None)


@contextlib.contextmanager
def reporting(on_progress: OnProgress | None) -> Iterator[None]:
    """Within the block, `advance` reports to this function. It is given 1 at the end."""
    token = _progress.set(_Progress(on_progress) if on_progress else None)
    try:
        yield
    finally:
        _progress.reset(token)
    if on_progress:
        on_progress(1.0)


def advance(share: float) -> None:
    """Count this share of the work that was left as done.

    Work of unknown length passes a small share again and again, so it slows as it nears 1.
    """
    if progress := _progress.get():
        progress.done += (1 - progress.done) * min(1, share)
        if progress.told + _NOTICEABLE <= progress.done < 1:
            progress.told = progress.done
            progress.tell(progress.done)


def edges_walked(edges: int) -> None:
    advance(edges / 250_000)
