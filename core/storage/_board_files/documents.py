"""The shapes that a board takes in JSON, TOML, YAML and pasted code."""

import re

from ..._text import folded, listed
from .draft import Draft, SpecialEntry
from .values import Entries, Fault, Items, Text, Value, described, is_words, words
from .vocabulary import KEYS, KINDS, LISTS, PARTS, REMARKS, SETTINGS, look_up, resembles

IGNORED_KEYS = 50
_AFFIX = re.compile("^(numberof|num|total)|(count|map|dict|list|positions)$")
_ABOUT_PLAY = re.compile("player|^dice|colou?r")
_ABOUT_BOARD = re.compile(r"snake|ladder|chute|board|grid|start|\d")
_CONTENT = {part: part for part in ("questions", "special")}
_USE_PAIRS = "is not read; give the jumps as pairs, such as [[17, 4], [3, 22]]"


def read_document(document: Value, draft: Draft) -> None:
    """Read a mapping of settings and lists of jumps, or jumps alone."""
    if not isinstance(document, Entries) or _is_by_square(document):
        _read_jumps(document, None, draft)
        return
    seen, ignored = set[str](), list[str]()
    for key, value in document.entries:
        meaning = _meaning(key, value, alone=len(document.entries) == 1)
        name = described(key) if meaning in ("", "board") else meaning
        if name in seen and meaning != "remark":
            raise Fault(key.where, f"{described(key)} repeats a key that is already given")
        seen.add(name)
        if meaning == "squares" and isinstance(value, Items):
            raise Fault(key.where, f"the size is one number; a list of tiles {_USE_PAIRS}")
        if meaning in SETTINGS:
            draft.set(meaning, value)
        elif meaning in LISTS:
            _read_jumps(value, KINDS.get(meaning), draft)
        elif meaning == "special":
            _read_specials(value, draft)
        elif meaning in PARTS or (meaning == "board" and isinstance(value, Text)):
            draft.set(meaning, value)
        elif meaning == "board":
            read_document(value, draft)
        elif meaning == "remark":
            draft.remarks.setdefault(described(key), key.where)
        elif not meaning:
            ignored.append(name)
        if len(ignored) > IGNORED_KEYS:
            raise Fault(key.where, f"a board file has at most {IGNORED_KEYS} other settings")
    if not draft.jumps and _ABOUT_BOARD.search(folded("".join(ignored))):
        raise Fault("", f"found {listed(ignored)}, but no list of snakes or ladders")
    if ignored:
        draft.notices.append(("", f"ignored {listed(ignored)}, which a board does not have"))


def _read_specials(specials: Value, draft: Draft) -> None:
    """Read a list of records, or a mapping from each square to its words or its record."""
    if isinstance(specials, Entries) and _is_by_square(specials):
        for square, value in specials.entries:
            said = value.entries if isinstance(value, Entries) else [(Text("", "text"), value)]
            draft.add_record(None, square.where, [(Text("", "square"), square), *said])
        return
    for record in specials.items if isinstance(specials, Items) else [specials]:
        if not isinstance(record, Entries):
            example = "a square with a text or an action"
            raise Fault(record.where, f"expected {example}, found {described(record)}")
        draft.add_record(None, record.where, record.entries)


def _meaning(key: Value, value: Value, alone: bool) -> str:
    """What the key stands for, or nothing if it is a setting that cannot change the board."""
    name = folded(key.text) if isinstance(key, Text) else ""
    if name in PARTS:
        return PARTS[name]
    stem = _AFFIX.sub("", name)
    if stem != name and (meaning := KEYS.get(stem.removesuffix("s") + "s")):
        is_count = meaning in LISTS and isinstance(value, Text) and value.text.isdecimal()
        return "" if is_count else meaning
    if _ABOUT_PLAY.search(name) or (name == "game" and isinstance(value, Text)):
        return ""
    if name and name not in REMARKS and not resembles(name, KEYS | _CONTENT):
        if alone and not isinstance(value, Text):
            return "board"
        if _numbers_in(value) < (1 if _ABOUT_BOARD.search(name) else 2):  # Two could be a jump.
            return ""
    return look_up("key", key, KEYS | PARTS | REMARKS)


def _numbers_in(value: Value) -> int:
    if isinstance(value, Text):
        return value.text[:1].isdigit()
    parts = value.items if isinstance(value, Items) else [p for e in value.entries for p in e]
    return sum(map(_numbers_in, parts))


def _read_jumps(jumps: Value, kind: str | None, draft: Draft) -> None:
    if isinstance(jumps, Entries):
        for origin, target in jumps.entries:
            if not kind and isinstance(target, Text) and is_words(target.text):
                draft.add_special(SpecialEntry(origin, target))
            else:
                draft.add(kind, origin, target)
    elif isinstance(jumps, Items):
        for jump in jumps.items:
            _read_jump(jump, kind, draft)
    elif jumps.text:
        raise Fault(jumps.where, f"expected a list or a mapping, found {described(jumps)}")


def _read_jump(jump: Value, kind: str | None, draft: Draft) -> None:
    match jump:
        case Entries() if _is_by_square(jump):
            _read_jumps(jump, kind, draft)
        case Entries():
            draft.add_record(kind, jump.where, jump.entries)
        case Items(items=[Text(text="-1"), *_] | [_, _, _, *_]) | Text(text="-1"):
            raise Fault(jump.where, f"this is no pair of squares, and a matrix {_USE_PAIRS}")
        case Items(items=[origin, target]):
            draft.add(kind, origin, target)
        case Text() if len(pair := words(jump.text)) == 2:
            draft.add(kind, *(Text(jump.where, square) for square in pair))
        case _:
            raise Fault(jump.where, f"a jump is a pair of squares, not {described(jump)}")


def _is_by_square(mapping: Entries) -> bool:
    return any(isinstance(k, Text) and k.text.strip().isdecimal() for k, _ in mapping.entries[:1])
