"""The command line and the terminal game."""

from ._launch import play

__all__ = ["play"]
