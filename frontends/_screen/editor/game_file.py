"""A game as TOML: written afresh, or as the file that it came from with only its changes made."""

import contextlib
import json
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import attrs
import tomlkit
from tomlkit.exceptions import TOMLKitError

import snakeladder as sl

_USUAL_DICE = sl.Preset("", "").dice
_OTHER_KEYS = {"name": "title", "squares": "size"}


def board_of(game: sl.Preset) -> sl.Board:
    """The game's board, which for a named one takes the game's title."""
    if isinstance(game.board, sl.Board):
        return game.board
    return attrs.evolve(sl.boards()[sl.boards().find(game.board)], name=game.title[:100])


def read_back(text: str, questions: tuple[sl.Question, ...], name: str = "game.toml") -> sl.Preset:
    """What a file of this text would hold, given the questions that it may only name."""
    with warnings.catch_warnings(action="ignore"):
        return sl.load_preset(name, data=text.encode(), questions=questions)


def written(game: sl.Preset) -> str:
    """All of the game. Values are written as in JSON, which TOML can read."""
    board = board_of(game)
    keys = _settings(board) | {
        "snakes": list(board.snakes.items()),
        "ladders": list(board.ladders.items()),
        "text": game.text or None,
        "rules": list(filter(None, map(_typed, game.rules))) or None,
        "dice": None if game.dice == _USUAL_DICE else game.dice,
    }
    questions = ({"question": q.text, "answer": q.answer, "wrong": q.wrong} for q in game.questions)
    tables = [
        _lines({key: value for key, value in keys.items() if value not in (None, "")}),
        *(f"[[special]]\n{_lines(_filled(attrs.asdict(each)))}" for each in game.specials),
        *(f"[[questions]]\n{_lines(_filled(each))}" for each in questions),
    ]
    return "\n".join(tables)


def _settings(board: sl.Board) -> dict[str, object]:
    return {key: getattr(board, key) for key in ("name", "squares", "columns", "start")}


def _filled(record: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in record.items() if value}


def _lines(keys: Mapping[str, object]) -> str:
    return "".join(f"{k} = {json.dumps(value, ensure_ascii=False)}\n" for k, value in keys.items())


def _typed(rule: str | sl.Rule) -> str:
    """A rule as text. One that holds content is needed only for any other options that are set."""
    if isinstance(rule, str):
        return rule
    settings = ",".join(
        f"{name}={option.write(getattr(rule, name))}"
        for name, option in sl.variants()[rule.name].options.items()
        if not option.content and getattr(rule, name) != option.default
    )
    return settings and f"{rule.name}:{settings}"


def updated(text: str, game: sl.Preset, name: str) -> str | None:
    """The text with the game's changes made, or `None` if anything else in it would be lost."""
    # A file may spell things in ways that are not looked for here. Reading it back then tells.
    with contextlib.suppress(TOMLKitError, sl.SnakeLadderError, LookupError, TypeError, ValueError):
        document, old = tomlkit.parse(text), read_back(text, game.questions, name)
        _update_board(document, board_of(old), board_of(game))
        _update_specials(document, old.specials, game.specials)
        new = tomlkit.dumps(document)
        comments = re.compile(r"(?m)^[ \t]*(#.*)").findall
        if _same(read_back(new, game.questions, name), game) and comments(new) == comments(text):
            return new
    return None


def _same(one: sl.Preset, other: sl.Preset) -> bool:
    def meaning(game: sl.Preset) -> object:
        board = board_of(game)
        return board, _settings(board), set(game.specials), set(map(_typed, game.rules)) - {""}

    return meaning(one) == meaning(other)


def _update_board(document: Any, old: sl.Board, new: sl.Board) -> None:
    # Unless a start is stated, a jump from square 1 would change it.
    restates = {"start"} if (1 in old.jumps) != (1 in new.jumps) else set()
    for key, value in _settings(new).items():
        if value != getattr(old, key) or key in restates:
            other = _OTHER_KEYS.get(key, key)
            document[other if other in document else key] = value
    for kind in ("snakes", "ladders"):
        before, after = set(getattr(old, kind).items()), getattr(new, kind).items()
        if before != set(after):
            pairs = document.setdefault(kind, [])
            _remove(pairs, lambda pair, after=after: tuple(pair) not in after)
            pairs.extend([list(pair) for pair in after if pair not in before])


def _update_specials(
    document: Any, old: tuple[sl.Special, ...], new: tuple[sl.Special, ...]
) -> None:
    if set(old) == set(new):
        return
    tables = document.setdefault("special", tomlkit.aot())
    squares = {special.square for special in new}
    _remove(tables, lambda table: table["square"] not in squares)
    by_square = {table["square"]: table for table in tables}
    for special in sorted(set(new) - set(old), key=new.index):
        if special.square not in by_square:
            tables.append(_filled(attrs.asdict(special)))
            continue
        table = by_square[special.square]
        for key in ("text", "action"):
            if table.get(key, "") != getattr(special, key):
                table[key] = getattr(special, key)


def _remove(items: Any, is_gone: Callable[..., bool]) -> None:
    for index in reversed(range(len(items))):
        if is_gone(items[index]):
            del items[index]
