"""Paths as people type them."""

import glob
import os
import sys


def expanded(path: str) -> str:
    """A path from the command line. Windows leaves `~`, variables and `*` to the program."""
    if sys.platform == "win32":
        path = os.path.expandvars(os.path.expanduser(path))  # noqa: PTH111 (it must not raise)
        if len(matches := glob.glob(path)) == 1:  # noqa: PTH207 (Path's takes no drive)
            return matches[0]
    return path


def typed_path(text: str) -> str:
    """A path that was typed at one of our prompts, as a shell would have passed it on."""
    return os.path.expanduser(text.strip())  # noqa: PTH111 (Path's raises on an unknown user)
