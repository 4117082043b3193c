"""JSON, TOML and YAML, parsed into values that know their line."""

import functools
import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from ..._text import escaped, shown
from .values import Entries, Fault, Items, Text, Value

NESTING = 10
VALUES = 250_000
WORD_LENGTH = 100

# Closing quotes are optional, or a file of open ones would be searched again from each.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_BRACKET = r"(?P<open>[\[{])|(?P<close>[\]}])"
_JSON_TOKEN = re.compile(rf"{_BRACKET}|(?P<string>{_STRING})|(?P<word>[\w.+-]+)")
_TOML_TOKEN = re.compile(
    rf"#.*|{_BRACKET}"
    r'|(?P<string>"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    rf"|'''(?:[^']|'(?!''))*+'{{0,5}}|'[^'\n]*'?|{_STRING})"
    r"|(?P<word>[\w:+-]+(?:(?<=\d)[. ]\d[\w:+-]*){0,2})"
)


def parse_json(text: str) -> Value:
    """The value of a JSON document."""
    try:
        return _located(text, _JSON_TOKEN, json.loads, json.loads)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise _malformed("JSON", text, error.lineno, cause) from None


def parse_toml(text: str) -> Value:
    """The value of a TOML document."""
    try:
        value = _located(text, _TOML_TOKEN, tomllib.loads, lambda s: tomllib.loads(f"s={s}")["s"])
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14, only the message has the position.
        cause, _, position = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", position)
        line = int(found[1]) if found else text.count("\n") + 1
        raise _malformed("TOML", text, line, cause) from None
    return _rejoined(value)


def parse_yaml(text: str) -> Value:
    """The value of a YAML document.

    Reading events, not objects, keeps `010`, `16:6` and `no` as typed and runs no tag.
    """
    import yaml  # Slow to import, and most games need none of it.

    top = Items(1, [])
    stack = [top]
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for count, event in enumerate(events):
            line = event.start_mark.line + 1 if event.start_mark else 1
            _check_limits(line, count, len(stack) - 1)
            match event:
                case yaml.AliasEvent():
                    raise Fault(line, "a board cannot use YAML aliases; write the value out")
                case yaml.ScalarEvent():
                    null = not event.style and event.value in ("~", "null", "Null", "NULL")
                    stack[-1].items.append(Text(line, "" if null else event.value))
                case yaml.CollectionStartEvent():
                    stack.append(Items(line, []))
                case yaml.SequenceEndEvent():
                    stack[-2].items.append(stack.pop())
                case yaml.MappingEndEvent():
                    flat = stack.pop()
                    entries = list(zip(flat.items[::2], flat.items[1::2], strict=True))
                    stack[-1].items.append(Entries(flat.line, entries))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _malformed("YAML", text, line, str(error.problem)) from None
    except yaml.reader.ReaderError as error:
        character = chr(error.character)
        line = text.partition(character)[0].count("\n") + 1
        raise Fault(line, f"not YAML: it holds the character {shown(character)}") from None
    first, *others = [value for value in top.items if value != Text(value.line, "")] or [top]
    if others:
        raise Fault(others[0].line, "a second YAML document begins; a file holds one board")
    return Items(1, []) if first is top else first


def _malformed(syntax: str, text: str, line: int, cause: str) -> Fault:
    lines = text.rstrip().split("\n", line)[:line]
    return Fault(len(lines), f"not {syntax}: {escaped(cause[:200])} in {shown(lines[-1])}")


def _check_limits(line: int, count: int, depth: int) -> None:
    if depth > NESTING:
        raise Fault(line, f"a board file is nested at most {NESTING} deep")
    if count > VALUES:
        raise Fault(line, f"a board file holds at most {VALUES:,} values")


def _located(
    text: str, token: re.Pattern[str], parse: Callable[[str], Any], unquote: Callable[[str], str]
) -> Value:
    """Parse with a library that reports no lines and lets a repeated key win.

    The text is parsed as it is, for its syntax, and again with each key and scalar replaced by
    its index in a list of where they stood.
    """
    _scan(text, token)
    parse(text)
    atoms: list[Text] = []
    unquote = functools.cache(unquote)
    line, position = 1, 0

    def index(match: re.Match[str]) -> str:
        nonlocal line, position
        if match.lastgroup not in ("string", "word"):
            return match[0]
        line, position = line + text.count("\n", position, match.start()), match.start()
        typed = unquote(match[0]) if match["string"] else "" if match[0] == "null" else match[0]
        atoms.append(Text(line, typed))
        return f'"{len(atoms) - 1}"'

    return _restored(parse(token.sub(index, text)), atoms, line=1)


def _scan(text: str, token: re.Pattern[str]) -> None:
    """Refuse what would cost a parser too much: depth, in brackets or dotted keys, and length."""
    line, depth, dots, start, end = 1, 0, 0, 0, 0
    for count, match in enumerate(token.finditer(text)):
        line += text.count("\n", start, match.start())
        depth += {"open": 1, "close": -1}.get(match.lastgroup or "", 0)
        dots = dots + 1 if "." in text[end : match.start()] else 0
        start, end = match.span()
        _check_limits(line, count, depth + dots)
        if len(match["word"] or "") > WORD_LENGTH:
            raise Fault(line, f"{shown(match[0])} is too long to be a key or a number")


def _restored(indexes: Any, atoms: list[Text], line: int) -> Value:
    """The values for a tree of indexes. A list or mapping is on the line of its first part."""
    if isinstance(indexes, str):
        return atoms[int(indexes)]
    parts = [_restored(part, atoms, line) for part in indexes]
    line = parts[0].line if parts else line
    if isinstance(indexes, list):
        return Items(line, parts)
    pairs = zip(parts, indexes.values(), strict=True)
    return Entries(line, [(key, _restored(value, atoms, key.line)) for key, value in pairs])


def _rejoined(value: Value) -> Value:
    """Join up what TOML builds in several steps: `[[snakes]]` twice, or `snakes.17 = 4`."""
    if not isinstance(value, Entries):
        return value
    joined: dict[object, tuple[Value, Value]] = {}
    for key, part in value.entries:
        _, whole = joined.setdefault(key.text if isinstance(key, Text) else id(key), (key, part))
        match whole, part:
            case Items(), Items() if whole is not part:
                whole.items.extend(part.items)
            case Entries(), Entries() if whole is not part:
                whole.entries.extend(part.entries)
            case Items(), Entries():
                whole.items.append(part)
    return Entries(value.line, [(key, _rejoined(whole)) for key, whole in joined.values()])
