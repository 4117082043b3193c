"""The `questions` variant: a game file's own questions and prompts.

A choice holds only which answer was given. `react` judges it afterwards, so no state and no event
tells which answer is right before then.

It keeps these notes for the length of a go:

    due       why a question is to be asked, if it is not for a snake or a ladder
    shown     whether an open question's answer has been shown
    given     the answer that was chosen
    verdict   whether it was right
    settled   the square whose jump needs no further question, or -1 for the move
    began on  one more than the square where the move began, since a note of 0 is no note
"""

import math
import zlib
from collections.abc import Collection, Generator, Iterator
from typing import Any, ClassVar, Literal

import attrs

from snakeladder import (
    Chance,
    Choice,
    Effect,
    Effects,
    Event,
    Move,
    Moved,
    Noted,
    Question,
    Rolled,
    Sent,
    State,
    Stayed,
    hookimpl,
    option,
)

from ._question_squares import NOWHERE_TO_ASK, question_squares

Ask = Literal["squares", "ladders", "snakes", "every-go"]

_HOW_TO_PLAY = {
    "ladders": "Answer a question at a ladder's foot to climb it.",
    "snakes": "Answer a question at a snake's head, or else slide down.",
    "every-go": "Answer a question after each roll, or else stay where you are.",
    "squares": "Answer a question on a square marked ?, or else go back to where your move began.",
    None: "If the board has squares marked ?, answer a question there, or else go back to where "
    "your move began. If it has none, answer one at a ladder's foot to climb it.",
}
_WHEN_PROMPTED = {
    "ladders": "At a ladder's foot",
    "snakes": "At a snake's head, in place of the slide",
    "every-go": "After each roll",
    "squares": "On a square marked ?",
    None: "On a square marked ?, or if there is none at a ladder's foot",
}
_OF_COMPUTERS = "An easy computer is right 5 times in 10, a normal one 7 and an expert 9."
_RIGHT_IN_TEN = {"easy": 5, "normal": 7, "expert": 9}
_SHUFFLES = ("shuffle", "cut")
"""Two small draws settle the order of a deck of any size."""
_RIGHT, _WRONG = 1, -1
_ON_A_SQUARE, _BEFORE_A_MOVE, _AT_A_JUMP = 1, 2, 3


def _for_this_go(key: str, value: int, player: str | None = None) -> Noted:
    return Noted(key=key, value=value, player=player, scope="go")


@attrs.frozen(cache_hash=True)
class Questions:
    """{how_to_play}"""

    name: ClassVar[str] = "questions"
    menu: ClassVar[str] = "file"
    conflicts: ClassVar[dict[str, str]] = {"quiz": "each asks questions of its own"}

    questions: tuple[Question, ...] = option((), secret=True)
    ask: Ask | None = None

    @property
    def how_to_play(self) -> str:
        if self.questions and not any(question.answer for question in self.questions):
            return f"{_WHEN_PROMPTED[self.ask]}, take a prompt, and go on when you are done."
        return f"{_HOW_TO_PLAY[self.ask]} {_OF_COMPUTERS}"

    @hookimpl
    def refuse(self, state: State) -> str | None:
        if not self.questions:
            return "it has no questions; give it a file of them, as with --questions FILE"
        if state.level == 1 and self.ask != "every-go" and not self._jumps(state):
            places = "question squares" if self.ask == "squares" else self.ask or "ladders"
            return f"this board has no {places} {NOWHERE_TO_ASK}"
        return None

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        if state.level == 1:
            for key in _SHUFFLES:
                yield Chance([(1, Noted(key=key, value=number)) for number in range(100)])

    def _jumps(self, state: State) -> Collection[int]:
        """The squares whose snake or ladder depends on an answer."""
        if self.ask == "ladders" or (self.ask is None and not any(question_squares(state))):
            return state.board.ladders
        return state.board.snakes if self.ask == "snakes" else ()

    # When a question is due. Each is asked by `land`, to which every choice leads back.

    @hookimpl(trylast=True)  # A roll that another rule has taken away needs no question.
    def replace_moves(self, state: State, moves: tuple[Move, ...]) -> list[Move] | None:
        if self.ask != "every-go" or state.recall(self.name, "settled"):
            return None
        if not any(move.pips for move in moves):
            return None
        due = _for_this_go("due", _BEFORE_A_MOVE)
        return [Move(state.roller.name, state.roller.square, 0, due, then="land")]

    @hookimpl
    def after_move(self, state: State, player: str) -> Iterator[Choice]:
        if state.player(player).square in question_squares(state):
            yield Choice("Take a question", _for_this_go("due", _ON_A_SQUARE), then="land")

    def _occasion(self, state: State, player: str) -> int:
        """Why a question stands between this pawn and its square, or 0 if none does."""
        square = state.player(player).square
        at_a_jump = square in self._jumps(state) and state.recall(self.name, "settled") != square
        return state.recall(self.name, "due") or (_AT_A_JUMP if at_a_jump else 0)

    @hookimpl(wrapper=True)
    def on_landing(self, state: State, player: str) -> Generator[None, list[Any], list[Any]]:
        """What else may be done there, such as playing a shield, waits for the answer."""
        offers = yield
        return [] if offers and self._occasion(state, player) else offers

    @hookimpl(tryfirst=True)
    def land(self, state: State, player: str) -> list[Choice] | None:
        if not (occasion := self._occasion(state, player)):
            return None
        if verdict := state.recall(self.name, "verdict"):
            return [self._consequence(state, player, occasion, verdict == _RIGHT)]
        return self._choices(state)

    def _consequence(self, state: State, player: str, occasion: int, right: bool) -> Choice:
        """What the answer leads to. As the only choice, it is taken without asking."""
        square = state.player(player).square
        events: list[Effect] = [_for_this_go("verdict", 0), _for_this_go("due", 0)]
        if occasion == _AT_A_JUMP:
            if right != (square in state.board.ladders):
                return Choice("Stay", [*events, Noted(f"{player} stays on {square}.")], then="rest")
            return Choice("Go on", [*events, _for_this_go("settled", square)], then="land")
        if occasion == _BEFORE_A_MOVE:
            if right:
                return Choice("Move", [*events, _for_this_go("settled", -1)], then="move")
            return Choice("Stay", [*events, Stayed(player, square)])
        began = state.recall(self.name, "began on", player) - 1
        if not right and began not in (-1, square):
            events.append(Sent(player, square, began))
        return Choice("Go on", events)

    # Asking and judging.

    def _question(self, state: State) -> Question:
        """The next one. A stride that shares no factor with the deck's size visits each once."""
        size = len(self.questions)
        key = zlib.crc32(str([state.recall(self.name, key) for key in _SHUFFLES]).encode())
        stride, first = divmod(key, size)
        while math.gcd(stride, size) != 1:
            stride += 1
        return self.questions[(first + stride * state.recall(self.name, "asked")) % size]

    def _choices(self, state: State) -> list[Choice]:
        question = self._question(state)
        prompt = question.text
        if state.roller.computer:
            offers = {"Answer": _for_this_go("given", 1)}
        elif question.wrong:
            offers = {a: _for_this_go("given", n) for n, a in enumerate(question.answers, 1)}
        elif not question.answer:
            offers = {"Done": _for_this_go("given", 1), "Skip it": _for_this_go("given", 2)}
        elif state.recall(self.name, "shown"):
            prompt = f"{question.text} The answer: {question.answer}"
            offers = {
                "I was right": _for_this_go("given", _RIGHT),
                "I was wrong": _for_this_go("given", _WRONG),
            }
        else:
            offers = {
                "I have said my answer": _for_this_go("shown", 1),
                "I do not know": _for_this_go("given", _WRONG),
            }
        return [Choice(label, note, then="land", prompt=prompt) for label, note in offers.items()]

    @hookimpl
    def react(self, state: State, event: Event) -> Effects:
        match event:
            case Noted(key="given", rule=self.name) if event.value:
                yield from self._judge(state, event.value)
            case Rolled() if state.recall(self.name, "settled"):
                yield _for_this_go("settled", 0)
            case Moved() if any(question_squares(state)):
                yield _for_this_go("began on", event.origin + 1, event.player)

    def _judge(self, state: State, given: int) -> Effects:
        question, player = self._question(state), state.roller
        yield Noted(question.text, key="asked", value=state.recall(self.name, "asked") + 1)
        if state.recall(self.name, "shown"):
            yield _for_this_go("shown", 0)
        if not question.answer:
            yield _for_this_go("verdict", _RIGHT)
        elif player.computer:  # Its strategy could try each answer, so chance decides instead.
            rate = _RIGHT_IN_TEN.get(player.computer, _RIGHT_IN_TEN["normal"])
            weights = {True: rate, False: 10 - rate}
            yield Chance((w, _verdict(player.name, question, r)) for r, w in weights.items())
        elif question.wrong:
            yield from _verdict(
                player.name, question, question.answers[given - 1] == question.answer
            )
        else:
            yield from _verdict(player.name, question, given == _RIGHT)


def _verdict(player: str, question: Question, right: bool) -> list[Noted]:
    told = f"{player} is {'right' if right else 'wrong'}. The answer: {question.answer}"
    return [
        Noted(told, key="right", value=right, player=player, scope="go"),
        _for_this_go("verdict", _RIGHT if right else _WRONG),
    ]
