"""Strangers' rules, made on the spot."""

import attrs

from snakeladder import hookimpl


def rule(name="house", **hooks):
    """A variant made of these functions, each of which takes `self` and its hook's arguments."""
    marked = {
        key: value if hasattr(value, "snakeladder_impl") else hookimpl(value)
        for key, value in hooks.items()
    }
    return attrs.frozen(type("House", (), {"name": name, **marked}))()


def after_move(*events, name="house"):
    return rule(name, after_move=lambda self: list(events))


def begin_level(*events, name="house"):
    return rule(name, begin_level=lambda self: list(events))
