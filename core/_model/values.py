"""What the game's values have in common: whole numbers, and pickles that outlive a release."""

from numbers import Integral
from typing import Any, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


def plain_int(number: Any) -> Any:
    """One of NumPy's integers, say, as an `int`. What is no integer is left to be refused."""
    if type(number) in (int, bool) or not isinstance(number, Integral):
        return number
    return int(number)


def has_gained_fields(cls: _Class) -> _Class:
    """Unpickle through the constructor, so that what an older pickle lacks takes its default."""

    def fields_of(value: Any) -> dict[str, Any]:
        return attrs.asdict(value, recurse=False)

    def construct(value: Any, fields: dict[str, Any]) -> None:
        cls.__init__(value, **fields)  # type: ignore[misc]

    cls.__getstate__, cls.__setstate__ = fields_of, construct  # type: ignore[assignment, attr-defined, method-assign]
    return cls
