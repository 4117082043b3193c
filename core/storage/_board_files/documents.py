"""The shapes that a board takes in JSON, TOML and YAML."""

from .draft import REMARKS, SETTINGS, Draft
from .values import Entries, Fault, Items, Text, Value, described, look_up, spellings, words

_KEYS = SETTINGS | spellings(snakes="chutes", ladders="", jumps="", board="") | REMARKS
_KIND_OF_LIST = {"snakes": "snake", "ladders": "ladder", "jumps": None}


def read_document(document: Value, draft: Draft) -> None:
    """Read a mapping of settings and lists of jumps, or jumps alone."""
    if not isinstance(document, Entries) or _is_by_square(document):
        _read_jumps(document, None, draft)
        return
    lines: dict[str, int] = {}
    for key, value in document.entries:
        meaning = look_up("key", key, _KEYS)
        if meaning in lines and meaning != "remark":
            raise Fault(key.line, f"{meaning!r} is given twice, first on line {lines[meaning]}")
        lines[meaning] = key.line
        if meaning in SETTINGS:
            draft.set(meaning, value)
        elif meaning in _KIND_OF_LIST:
            _read_jumps(value, _KIND_OF_LIST[meaning], draft)
        elif meaning == "board":
            read_document(value, draft)


def _read_jumps(jumps: Value, kind: str | None, draft: Draft) -> None:
    match jumps:
        case Entries():
            for origin, target in jumps.entries:
                draft.add(kind, origin, target)
        case Items():
            for jump in jumps.items:
                _read_jump(jump, kind, draft)
        case Text() if jumps.text:
            raise Fault(jumps.line, f"expected a list or a mapping, found {described(jumps)}")


def _read_jump(jump: Value, kind: str | None, draft: Draft) -> None:
    match jump:
        case Entries() if _is_by_square(jump):
            _read_jumps(jump, kind, draft)
        case Entries():
            draft.add_record(kind, jump.line, jump.entries)
        case Items(items=[origin, target]):
            draft.add(kind, origin, target)
        case Text() if len(pair := words(jump)) == 2:
            draft.add(kind, *pair)
        case _:
            raise Fault(jump.line, f"a jump is a pair of squares, not {described(jump)}")


def _is_by_square(mapping: Entries) -> bool:
    match mapping.entries:
        case [(Text(text=key), _), *_]:
            return key.strip().isdecimal()
    return False
