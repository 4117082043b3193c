"""The `specials` variant: the words and actions that a game file puts on squares."""

import functools
import re
import unicodedata
from collections.abc import Generator
from itertools import pairwise
from typing import ClassVar, NamedTuple

import attrs

from snakeladder import (
    Board,
    Bounced,
    Climbed,
    Effects,
    Event,
    Landed,
    Marked,
    Moved,
    Noted,
    Sent,
    Slid,
    Special,
    State,
    hookimpl,
)

from ._missed_goes import miss_owed_go, owe_goes
from ._question_squares import ASKS_A_QUESTION, NOWHERE_TO_ASK

_MOST_GOES = 10
_NUMBERS = "a one two three four five six seven eight nine ten".split()  # noqa: SIM905
_NUMBER = rf"(\d{{1,6}}|{'|'.join(_NUMBERS)})"
_GO = "(?:go|goes|turns?|rounds?)"
_MOVE = "(?:(?:go|move|jump|step|slide) )?"
_DISTANCE = rf" (?:by )?{_NUMBER}(?: (?:square|space|step|place)s?)?"
_SPELLINGS = {
    "miss": rf"(?:miss|skip|lose) (?:{_NUMBER} |(?:your )?(?:next )?){_GO}",
    "again": r"(?:roll|throw|go|play) again|(?:(?:have|take|get) )?(?:another|(?:an )?extra) "
    r"(?:go|turn|roll|throw)",
    "forward": rf"(?:{_MOVE}(?:forwards?|ahead|on)|advance){_DISTANCE}",
    "back": rf"{_MOVE}(?:back|backwards?){_DISTANCE}",
    "to": rf"(?:{_MOVE}(?:back |forward |ahead )?|return |advance )to (?:square |space )?"
    rf"(?:{_NUMBER}|(?:the )?start)",
    "question": r"(?:(?:ask|answer) )?(?:a )?question|\?",
}
_ACTIONS = "miss a go, miss 2 goes, roll again, forward 3, back 3, go to 10 or question"
_ADD_QUESTIONS = "add them on a second sheet of an .xlsx workbook, or from a file of their own"


class _Action(NamedTuple):
    kind: str
    number: int | None = None

    def target(self, board: Board, square: int) -> int | None:
        """Where it takes a pawn from that square, if it moves it."""
        if self.number is None:
            return board.start if self.kind == "to" else None
        ends = {"forward": square + self.number, "back": square - self.number, "to": self.number}
        return ends.get(self.kind)

    @property
    def goes(self) -> int:
        return 1 if self.number is None else self.number

    def __str__(self) -> str:
        return {
            "miss": "miss a go" if self.goes == 1 else f"miss {self.goes} goes",
            "again": "roll again",
            "to": f"go to {'the start' if self.number is None else self.number}",
            "question": "question",
        }.get(self.kind, f"{self.kind} {self.number}")


def _read_action(text: str) -> _Action | None:
    typed = unicodedata.normalize("NFKC", text).casefold()
    typed = " ".join(typed.replace("-", " ").replace("goto", "go to").split())
    for kind, spelling in _SPELLINGS.items():
        if match := re.fullmatch(spelling, typed.rstrip(".! ")):
            if not (word := match[1] if match.lastindex else None):
                return _Action(kind)
            return _Action(kind, int(word) if word.isdecimal() else _NUMBERS.index(word) or 1)
    return None


class _Square(NamedTuple):
    words: str
    """Its text and its action, as they are shown."""
    action: _Action | None


def _read_square(special: Special) -> _Square:
    if not special.action:  # Words that are nothing but an action mean it.
        return _Square(special.text, _read_action(special.text))
    if not (action := _read_action(special.action)):
        raise ValueError(
            f"{special.action!r} is not an action; write {_ACTIONS}, or make it the square's text"
        )
    text = special.text
    stop = "." if text and not unicodedata.category(text[-1]).startswith("P") else ""
    return _Square(f"{text}{stop} {str(action).capitalize()}".lstrip(), action)


def _symbol(board: Board, square: int, action: _Action | None) -> str:
    if action is None:
        return "!"
    if (target := action.target(board, square)) is not None:
        return ">" if target > square else "<"
    return {"miss": "#", "again": "@", "question": ASKS_A_QUESTION}[action.kind]


def _fault_in_action(board: Board, square: int, action: _Action) -> str | None:
    """Why it could never happen there, and what to do about that."""
    target, first = action.target(board, square), min(board.start, 1)
    if square == board.squares:
        return "a pawn there is home; keep only its text"
    if square not in board.jumps.values():
        if square in board.jumps:
            end = board.jumps[square]
            return f"a pawn there goes on to {end}; put the action on {end}, or on a plain square"
        if square <= board.start:
            return "no move ends there; put the action on a later square"
    if target is not None and not first <= target <= board.squares:
        return f"{target} is off the board; write go to {max(first, min(target, board.squares))}"
    if target == square:
        return "it leads to the same square; give another number"
    if action.kind == "miss" and not 1 <= action.goes <= _MOST_GOES:
        return f"a player misses from 1 to {_MOST_GOES} goes"
    return None


@attrs.frozen(cache_hash=True)
class Specials:
    """Some squares have words, which are told when you land there, or an action. An action counts
    where your move ends, after any snake or ladder, and sets off nothing further."""

    name: ClassVar[str] = "specials"
    title: ClassVar[str] = "Special squares"
    menu: ClassVar[str] = "file"
    conflicts: ClassVar[dict[str, str]] = {"levels": "special squares belong to one board"}

    specials: tuple[Special, ...] = ()

    def __attrs_post_init__(self) -> None:
        if len(self._squares) < len(self.specials):
            numbers = sorted(special.square for special in self.specials)
            twice = next(one for one, other in pairwise(numbers) if one == other)
            raise ValueError(f"square {twice} is given twice; give its text and action together")

    @functools.cached_property
    def _squares(self) -> dict[int, _Square]:
        return {special.square: _read_square(special) for special in self.specials}

    @hookimpl(wrapper=True)
    def refuse(self, state: State) -> Generator[None, list[str], list[str]]:
        reasons = yield
        if any(action == _Action("question") for _, action in self._squares.values()):
            reasons = [reason for reason in reasons if not reason.endswith(NOWHERE_TO_ASK)]
        return [fault] if (fault := self._fault(state)) else reasons

    def _fault(self, state: State) -> str | None:
        board = state.board
        for square, (_, action) in self._squares.items():
            if not 1 <= square <= board.squares:
                return f"square {square} is off a board of {board.squares} squares"
            if action and (fault := _fault_in_action(board, square, action)):
                return f"'{action}' could never happen on square {square}: {fault}"
            if action and action.kind == "question" and "questions" not in state.rules:
                return f"square {square} asks a question, but the game has none; {_ADD_QUESTIONS}"
            if square in board.snakes and "slither" in state.rules:
                return f"with slither, the snake on {square} would leave its words behind"
        return None

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        for square, (words, action) in sorted(self._squares.items()):
            yield Marked(square, _symbol(state.board, square, action), words)

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        """Tell a square's words, unless the pawn has already bounced on from it."""
        if isinstance(event, Moved | Bounced | Slid | Climbed) and event.target in self._squares:
            words = self._squares[event.target].words
            if words not in ("", "Question") and state.player(event.player).square == event.target:
                yield Noted(words)

    @hookimpl(trylast=True)  # The others act on this square, and not on where an action leads.
    def after_move(self, state: State, player: str) -> Effects:
        square = state.player(player).square
        if square not in self._squares or not (action := self._squares[square].action):
            return
        if (target := action.target(state.board, square)) is not None:
            yield Sent(player, square, target)
            if target == state.board.squares:
                yield Landed(player)  # Other rules must see the pawn come home.
        elif action.kind == "miss":
            yield from owe_goes(player, action.goes)
        elif action.kind == "again":
            yield Noted(key="again", value=1, scope="go")

    @hookimpl
    def miss_go(self, state: State) -> Effects:
        return miss_owed_go(state, self.name)

    @hookimpl
    def roll_again(self, state: State) -> Effects:
        if state.recall(self.name, "again"):
            yield Noted(f"{state.roller.name} rolls again.", key="again", value=0, scope="go")
