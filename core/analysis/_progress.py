"""Tell a caller how far long work has got, from wherever in that work."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

import attrs

OnProgress = Callable[[float], object]
_NOTICEABLE = 0.005


@attrs.define
class _Gauge:
    tell: OnProgress
    done: float = 0
    told: float = 0


_gauge = ContextVar[_Gauge | None]("gauge", default=None)


@contextlib.contextmanager
def reporting(on_progress: OnProgress | None) -> Iterator[None]:
    """Within the block, `advance` reports to this function. It is given 1 at the end."""
    token = _gauge.set(_Gauge(on_progress) if on_progress else None)
    try:
        yield
    finally:
        _gauge.reset(token)
    if on_progress:
        on_progress(1.0)


def advance(share: float) -> None:
    """Count this share of the work that was left as done.

    Work of unknown length passes a small share again and again, so the gauge slows as it fills.
    """
    if gauge := _gauge.get():
        gauge.done += (1 - gauge.done) * min(1, share)
        if gauge.told + _NOTICEABLE <= gauge.done < 1:
            gauge.told = gauge.done
            gauge.tell(gauge.done)


def edges_walked(edges: int) -> None:
    advance(edges / 250_000)
