"""A server at which phones, browsers and terminals play together. Needs the extra `online`."""

from .._online import require

require("starlette", "segno")

from ._app import create_app  # noqa: E402

__all__ = ["create_app"]
