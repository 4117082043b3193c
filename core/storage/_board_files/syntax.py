"""JSON, TOML, YAML and pasted code, parsed into values that know where they stand."""

import json
import re
import tomllib
from collections.abc import Callable

from ..._text import safe_repr
from .values import Entries, Fault, Items, Text, Value, is_blank

NESTING = 10
VALUES = 250_000
_TOO_DEEP = f"a board file is nested at most {NESTING} deep"
_TOO_MANY = f"a board file holds at most {VALUES:,} values"

# The closing quote is optional, or a file of open ones would be searched again from each.
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{50}}")
# The signs that a file is pasted code, and how that differs from YAML.
_DECLARED = r"(?:export +)?(?:const|let|var) +"
_ASSIGNMENT = rf"^[ \t]*+(?:{_DECLARED}|\w+\.)?(\w++) *+(?::[\w ,<>\[\]]++)?="
_MAPPING = r"""(?:\[\s*+)?\{ *+(?:$|//|# |["']?\w++["']? *+:)"""
_OPENING = rf"\A(?:\s|#.*|//.*)*+|{_ASSIGNMENT}|^ *+\w++:"
_TWO_PAIRS = r'^[^#"\n]*\d[\])], *[\[(]\d'
CODE = re.compile(rf"(?m)^{_DECLARED}\w+ *=|(?:{_OPENING}) *+{_MAPPING}|{_TWO_PAIRS}")
_NOT_YAML = re.compile(rf"({_STRING})|(#|//).*|/\*(?s:.*?)(\*/|\Z)|export default *\w*|[():;\t]")
_IN_YAML = {"(": "[", ")": "]", ":": ": ", "\t": " "}  # What else is found is dropped.


def parse_json(text: str) -> Value:
    """The value of a JSON document. Keeping its pairs keeps a repeated key from winning."""
    return _parsed("JSON", text, lambda: json.loads(text, object_pairs_hook=tuple, parse_float=str))


def parse_toml(text: str) -> Value:
    """The value of a TOML document."""
    return _parsed("TOML", text, lambda: tomllib.loads(text, parse_float=str))


def parse_code(text: str) -> Value:
    """The value of Python's or JavaScript's literals, which are YAML but for punctuation."""
    bare = _NOT_YAML.sub(lambda m: m[1] or _IN_YAML.get(m[0], "\n" * m[0].count("\n")), text)
    keyed = re.sub(rf"(?m){_ASSIGNMENT}", r"\1: ", bare)
    return parse_yaml(re.sub(r"(?m)^ +", "", keyed), "plain data", written=text)


def parse_yaml(text: str, syntax: str = "YAML", written: str = "") -> Value:
    """The value of a YAML document. Its events keep `010` and `no` as typed, and run no tag."""
    import yaml  # Slow to import, and most games need none of it.

    stack, loader = [Items("", [])], getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        for count, event in enumerate(yaml.parse(text, loader)):
            where = f"line {event.start_mark.line + 1}" if event.start_mark else ""
            if count > VALUES or len(stack) - 1 > NESTING:
                raise Fault(where, _TOO_MANY if count > VALUES else _TOO_DEEP)
            match event:
                case yaml.AliasEvent():
                    raise Fault(where, "a board cannot use YAML aliases; write the value out")
                case yaml.ScalarEvent():
                    null = not event.style and event.value in ("~", "null", "Null", "NULL")
                    stack[-1].items.append(Text(where, "" if null else event.value))
                case yaml.CollectionStartEvent():
                    stack.append(Items(where, []))
                case yaml.SequenceEndEvent():
                    stack[-2].items.append(stack.pop())
                case yaml.MappingEndEvent():
                    where, flat = stack.pop()
                    entries = list(zip(flat[::2], flat[1::2], strict=True))
                    stack[-1].items.append(Entries(where, entries))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _malformed(syntax, written or text, line, str(error.problem)) from None
    except yaml.reader.ReaderError as error:
        line = text.partition(chr(error.character))[0].count("\n") + 1
        raise _malformed(syntax, written or text, line, error.reason) from None
    documents = [value for value in stack[0].items if not is_blank(value)]
    if documents[1:]:
        raise Fault(documents[1].where, "a second YAML document begins; a file holds one board")
    return documents[0] if documents else Items("", [])


def _parsed(syntax: str, text: str, loads: Callable[[], object]) -> Value:
    # The library cannot be stopped half-way, so the values are counted first, by their punctuation.
    if sum(map(text.count, ",=[.")) > VALUES:
        raise Fault("", _TOO_MANY)
    if syntax == "TOML" and _LONG_DOTTED_KEY.search(text):  # It costs tomllib its length squared.
        raise Fault("", _TOO_DEEP)
    try:
        return _placed(loads(), "", depth=0)
    except RecursionError:
        raise Fault("", _TOO_DEEP) from None
    except ValueError as error:
        # Before Python 3.14, only tomllib's message has the position.
        if not (place := re.search(r"line (\d+),? (?=column)|(?=end of document)", str(error))):
            raise Fault("", "a number is too long") from None
        cause = str(error).replace(place[0], "").partition(" (char")[0]
        raise _malformed(syntax, text, int(place[1] or len(text)), cause) from None


def _placed(value: object, path: str, depth: int) -> Value:
    """A parser's result, with each part's path, such as `snakes[2]`, as its place."""
    if depth > NESTING:
        raise Fault(path, _TOO_DEEP)
    if isinstance(value, list):
        return Items(path, [_placed(v, f"{path}[{i}]", depth + 1) for i, v in enumerate(value)])
    if isinstance(value, dict | tuple):
        pairs = value.items() if isinstance(value, dict) else value
        keyed = [(Text(f"{path}.{key[:30]}".lstrip("."), key), part) for key, part in pairs]
        return Entries(path, [(key, _placed(part, key.where, depth + 1)) for key, part in keyed])
    return Text(path, "" if value is None else str(value))


def _malformed(syntax: str, text: str, line: int, cause: str) -> Fault:
    lines = text.rstrip().split("\n", line)[:line]
    return Fault(f"line {len(lines)}", f"not {syntax}: {cause[:200]} in {safe_repr(lines[-1])}")
