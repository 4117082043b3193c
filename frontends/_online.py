"""What to say when the extra `online` is missing."""

from importlib.util import find_spec


def require(*libraries: str) -> None:
    if not all(map(find_spec, libraries)):
        raise ImportError(
            'this needs the online extra: pip install ".[online]" in the project folder'
        )
