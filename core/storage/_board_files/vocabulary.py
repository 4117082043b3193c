"""The words that a board file may use, each with its meaning."""

import difflib

from ..._text import folded, unknown
from .values import Fault, Text, Value, described


def _spellings(**meanings: str) -> dict[str, str]:
    return {word: key for key, others in meanings.items() for word in (key, *others.split())}


SETTINGS = _spellings(squares="size boardsize cells tiles", start="startsquare", name="title")
SETTINGS |= _spellings(rows="height", columns="cols width")
LISTS = _spellings(snakes="chutes", ladders="", jumps="snakesandladders")
PARTS = _spellings(text="instructions howtoplay", rules="rule variants", dice="die", ask="")
PARTS |= _spellings(questions="prompts", special="specials specialsquares")
"""What a game file has besides its board."""
KEYS = SETTINGS | LISTS | _spellings(board="game grid")
KINDS = _spellings(snake="snakes chute chutes s", ladder="ladders l")
REMARKS = _spellings(remark="remarks note notes comment comments description author label id")
FIELDS = _spellings(origin="from start source head mouth foot bottom base square")
FIELDS |= _spellings(target="to end destination tail top", kind="type")
WORDS = _spellings(text="label words message", action="actions effect")
KIND_OF_FIELD = _spellings(snake="head mouth tail", ladder="foot bottom base top")


def resembles(word: str, vocabulary: dict[str, str]) -> bool:
    """Whether the word is in the vocabulary, give or take a slip of the finger."""
    return bool(difflib.get_close_matches(word[:100], vocabulary, cutoff=0.75))


def look_up(what: str, word: Value, vocabulary: dict[str, str]) -> str:
    """The word's meaning. An unknown word is refused with the nearest that is known."""
    if not isinstance(word, Text) or not word.text:
        raise Fault(word.where, f"expected a {what}, found {described(word)}")
    if folded(word.text) not in vocabulary:
        raise Fault(word.where, unknown(what, word.text, vocabulary))
    return vocabulary[folded(word.text)]
