"""An assertion that `python -O` cannot remove."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)
