"""Aiken text: a question, its lettered answers, and a line such as `ANSWER: B`."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from .cards import Card
from .rows import COMMENT_LINE
from .values import Fault, Text, line_of

_OPTION = re.compile(r"\(?([A-Ja-j])[.)]\s+(.*)")
_ANSWER = re.compile(r"(?i)(?:correct )?answer\s*:\s*(.*)")


def is_aiken(lines: list[str]) -> bool:
    bare = [line.strip() for line in lines if line.strip()]
    letters = "".join(m[1].lower() if (m := _OPTION.match(x)) else " " for x in bare)
    return " ab" in letters or any(map(_ANSWER.match, bare))


def aiken_cards(lines: list[str]) -> Iterator[Card]:
    where, text, options = "", "", list[str]()
    for number, written in enumerate(lines, 1):
        here = f"line {number}"
        if not (line := line_of(Text(here, written))) or COMMENT_LINE.match(line):
            continue
        if answer := _ANSWER.match(line):
            yield Card(where or here, text, answer[1], options=options)
            where, text, options = "", "", []
        elif text and (option := _OPTION.match(line)):
            if option[1].lower() != ascii_lowercase[len(options)]:
                raise Fault(here, "the answers are not lettered A, B, C in order; mend this one")
            options.append(option[2])
        elif options:
            break
        else:
            where, text = where or here, f"{text} {line}".strip()
    if text:
        raise Fault(where, "this question has no right answer; end it with a line like ANSWER: B")
