"""A game that is yet to begin, in the one shape that every way of starting one fills in."""

import itertools
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import attrs

import snakeladder as sl

from .offer import COUNTS_NEED_SQUARES, find_board, find_preset
from .typed_rules import TypedRules, build_rules, conflict, question_variant, read_rules

_DEFAULT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gita", "Hal")

Order = Literal["roll-off", "listed"]


@attrs.frozen
class Setup:
    """What comes from a file is held as it was typed, or as an object once it has been read."""

    seats: tuple[sl.Seat, ...] = ()
    """With none, two people with default names play."""
    preset: str | sl.Preset = ""
    """A name or a path. It supplies what no other field holds, such as a game file's words."""
    questions: str | tuple[sl.Question, ...] = ""
    """A path. They take the place of any that the preset has."""
    board: str | sl.Board = "starter"
    """A name, a number of squares or a path. If it is empty, the preset's own board is played."""
    snakes: int | None = None
    ladders: int | None = None
    dice: str | sl.Dice = "1d6"
    rules: TypedRules = attrs.Factory(dict)
    order: Order = "roll-off"
    seed: int | None = None

    @staticmethod
    def of_preset(preset: str | sl.Preset, seats: Iterable[sl.Seat] = ()) -> "Setup":
        """The setup that a preset stands for."""
        found = _preset(preset)
        rules = read_rules((rule for rule in found.rules if isinstance(rule, str)), lists=False)
        board = found.board if isinstance(found.board, str) else ""
        return Setup(tuple(seats), preset, board=board, dice=found.dice, rules=rules)

    def with_questions(self, questions: str | tuple[sl.Question, ...]) -> "Setup":
        """The same with these questions, and without any rule that cannot be played with them."""
        if not questions:
            return self
        asking = question_variant().name
        rules = {name: typed for name, typed in self.rules.items() if not conflict(name, asking)}
        return attrs.evolve(self, questions=questions, rules=rules)

    def loaded(self) -> "Setup":
        """The same with its files read and its board laid out, so that neither is done again."""
        preset, questions = _preset(self.preset), _questions(self.questions)
        board = self.board or preset.board
        if isinstance(board, str):
            seed = new_seed() if self.seed is None else self.seed
            board = find_board(board, self.snakes, self.ladders, seed)
        elif self.snakes is not None or self.ladders is not None:
            raise sl.BoardError(COUNTS_NEED_SQUARES)
        return attrs.evolve(
            self, preset=preset, questions=questions, board=board, snakes=None, ladders=None
        )

    def as_preset(self) -> sl.Preset:
        """Its preset, with the board and the rules that are to be played."""
        setup = self.loaded()
        preset = _preset(setup.preset)
        # A rule of the preset's that is typed again has its options changed, and keeps its content.
        held = [r for r in preset.rules if not isinstance(r, str) and r.name not in self.rules]
        return sl.with_content(
            attrs.evolve(preset, board=setup.board, rules=(*build_rules(self.rules), *held)),
            questions=_questions(setup.questions) or preset.questions or None,
            specials=preset.specials or None,
        )

    def game(self) -> sl.Game:
        preset, players = self.as_preset(), as_players(self.seats or with_default_names((), 2))
        return sl.Game.new(players, preset.board, preset.rules, self.dice, self.seed, self.order)


def _preset(preset: str | sl.Preset) -> sl.Preset:
    return find_preset(preset) if isinstance(preset, str) else preset


def _questions(questions: str | tuple[sl.Question, ...]) -> tuple[sl.Question, ...]:
    if isinstance(questions, str):
        return sl.load_questions(questions) if questions else ()
    return questions


def new_seed() -> int:
    """For a game whose board is generated before it starts. Any JSON reader keeps 53 bits."""
    return secrets.randbits(53)


# Seats.


def read_seat(text: str, *, computer: bool = False) -> sl.Seat:
    """The seat that is typed as `Name` or `Name:level`.

    A colon is part of a person's name unless a level follows it. If the seat is known to be a
    `computer`'s, whatever follows the colon must be a level, and with none it has the usual one.
    """
    name, colon, level = (part.strip() for part in text.rpartition(":"))
    if not colon:
        return sl.Seat(text, _usual_level() if computer else None)
    try:
        return sl.Seat(name, sl.computers().find(level))
    except sl.RuleError as error:
        if computer or error.code != "unknown-name":
            raise
    return sl.Seat(text)


def as_players(seats: Iterable[sl.Seat | sl.Player]) -> list[str | sl.Computer]:
    """The seats as `Game.new` takes them."""
    return [sl.Computer(s.name, s.computer) if s.computer else s.name for s in seats]


def check_seats(seats: Iterable[sl.Seat]) -> None:
    """Raise whatever a game would, about these names and levels."""
    sl.Game.new(as_players(seats), order="listed")


def default_names(taken: Sequence[str]) -> Iterator[str]:
    """Names for seats that were given none."""
    numbered = (f"Player {number}" for number in itertools.count(len(_DEFAULT_NAMES) + 1))
    return (name for name in itertools.chain(_DEFAULT_NAMES, numbered) if name not in taken)


def with_default_names(seats: Sequence[sl.Seat], count: int) -> tuple[sl.Seat, ...]:
    """These seats, and as many more people as make up the count."""
    names = default_names([seat.name for seat in seats])
    return (*seats, *map(sl.Seat, itertools.islice(names, count - len(seats))))


def name_meant(typed: str, names: Sequence[str]) -> str:
    """The one name that was typed, in whatever case. Failing that, just what was typed."""
    alike = [name for name in names if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else typed


def kinds_of_player() -> list[str | None]:
    """A person, and then each level of computer, the usual one first."""
    return [None, *sorted(sl.computers(), key=lambda level: level != _usual_level())]


def _usual_level() -> str:
    return str(sl.Computer("").level)
