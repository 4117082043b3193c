"""The standard streams, made to behave alike on every system."""

import io
import os
import sys
from typing import TextIO


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a person is at the other end."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        # There `isatty` is also true of NUL. Only a console has a mode.
        import ctypes
        import msvcrt
        from ctypes import wintypes

        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(wintypes.DWORD())))
    return True


def carry_any_name() -> None:
    """Let no letter stop the program, and let none be lost in a pipe on Windows."""
    code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = stream.errors if stream is sys.stderr else "replace"
            stream.reconfigure(encoding="utf-8" if code_page else None, errors=errors)
