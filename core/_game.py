"""`Game`: an immutable cursor on a history."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, SupportsIndex

import attrs

from . import _limits
from ._decider.computers import Computer, automatic_choice, level_named, scripts_of
from ._decider.decide import take_step
from ._decider.opening import listed_players, open_game, set_up
from ._decider.playable import refuse_if_unplayable
from ._decider.verify import verify
from ._describe.instructions import how_to_play
from ._describe.narration import narrate
from ._describe.picture import picture
from ._errors import IllegalCommand, RuleError, SaveError
from ._game_code import GameCode
from ._history import History, Record
from ._log.reader import Reader
from ._model.board import Board
from ._model.commands import Choose, Command, Reseat, Roll
from ._model.dice import Dice
from ._model.draws import Draws
from ._model.events import Chose, Event, Order, Reseated, Rolled, Started, without_secrets
from ._model.luck import Luck
from ._model.state import State, seat_of
from ._model.values import plain_int
from ._rules.resolve import resolve
from ._text import counted, listed, safe_repr
from .hooks import Rule, Rules, Strategy

_SEEDED_ROLL = Roll()


@attrs.frozen(eq=False, repr=False)
class Game:
    """A game at one of its steps. Every command returns a new `Game` and leaves this one alone.

    Start with `Game.new`, `Game.from_events` or `snakeladder.load`. Two games are equal when
    their events up to the cursor are.
    """

    setup: Started
    """The first event."""
    step: int
    """The cursor. Step 0 is the start, and each command adds one."""
    _now: Record
    _history: History
    _code: GameCode

    @staticmethod
    def new(
        players: Iterable[str | Computer],
        board: Board | str | SupportsIndex = "starter",
        rules: Rules = (),
        dice: Dice | str = "1d6",
        seed: SupportsIndex | None = None,
        order: Order = "roll-off",
    ) -> "Game":
        """Start a game.

        `board` is a `Board`, a board's name, or a number of squares to generate from the seed.
        Each of `rules` is a variant, or its name as in `"turn-limit:turns=20"`. Without a `seed`,
        an unguessable one is drawn. `order` is `"roll-off"` or `"listed"`.
        """
        rulebook, players = resolve(rules), listed_players(players)
        setup = set_up(players, board, rulebook, dice, seed, order)
        luck = Draws(setup.seed)
        start = Record(*open_game(setup, rulebook, luck), luck.count)
        refuse_if_unplayable(start.state, rulebook)
        return game_at([start], 0, GameCode(setup.rules, (), scripts_of(players), rulebook))

    @staticmethod
    def from_events(
        events: Iterable[Event | Mapping[str, Any]],
        rules: Rules = (),
        *,
        computers: Iterable[Computer] = (),
    ) -> "Game":
        """Rebuild a game from its events, or their rows, checking that it can have happened.

        `rules` offers variants that are not installed, and `computers` the strategies that were
        given as functions. Both are needed only to play on.
        """
        reader = _read(events, Reader())
        if not reader.records:
            raise SaveError("the events end before the game has started")
        if reader.pending:
            step = len(reader.records)
            warnings.warn(f"step {step} is cut short, so the game is at {step - 1}", stacklevel=2)
        return resumed(reader.records, rules, computers)

    def rematch(self, **changes: Any) -> "Game":
        """A new game of this setup, with any argument of `Game.new` changed.

        The seed is new unless it is given.
        """
        setup, scripts = self.setup, self._code.scripts
        players = [
            Computer(seat.name, scripts.get(seat, seat.computer)) if seat.computer else seat.name
            for seat in setup.players
        ]
        same: dict[str, Any] = {} if "rules" in changes else {"rules": self.rules}
        same |= {"players": players, "board": setup.board, "dice": setup.dice, "order": setup.order}
        return Game.new(**same | changes)

    # Where it stands.

    @property
    def state(self) -> State:
        """The fold of `events`."""
        return self._now.state

    @property
    def luck(self) -> Luck:
        """The seed and the draws made so far, as `decide` takes them."""
        return Luck(self.setup.seed, self._now.draws)

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the step at the cursor."""
        return self._now.events

    @property
    def steps(self) -> tuple[tuple[Event, ...], ...]:
        """The events up to the cursor, step by step. This takes time in proportion to the game."""
        return tuple(record.events for record in islice(self._history, self.step + 1))

    @property
    def events(self) -> tuple[Event, ...]:
        """The events up to the cursor. This takes time in proportion to the game."""
        return tuple(chain.from_iterable(self.steps))

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The variants, in order of name. Raises `RuleError` if a loaded game lacks one."""
        return self._code.rulebook().rules

    @property
    def instructions(self) -> str:
        """How to play this game, in paragraphs."""
        try:
            return how_to_play(self.state, self._code.rulebook())
        except RuleError as error:
            return how_to_play(self.state, error)

    def narrate(self, steps: SupportsIndex | Iterable[SupportsIndex] | None = None) -> list[str]:
        """Sentences for the last step, or for the step or steps given by number."""
        if not isinstance(steps, Iterable):
            steps = [self.step if steps is None else steps]
        return [
            sentence
            for game in map(self.at, steps)
            for sentence in narrate(game.last_events, game.at(max(0, game.step - 1)).state)
        ]

    def to_svg(self) -> str:
        """The board and all that is on it, as an SVG document. Notebooks show it unasked."""
        return picture(self.state)

    _repr_svg_ = to_svg

    # Commands.

    def apply(self, command: Command) -> "Game":
        """The game after a command. Its `last_events` are what `decide` gives."""
        now = self._now
        luck = Draws(self.setup.seed, now.draws)
        events, state = take_step(now.state, command, self._code.rulebook(), luck)
        return self._after(Record(events, state, luck.count))

    def roll(self, *faces: SupportsIndex, by: str | None = None) -> "Game":
        """Roll the seeded dice, or give the faces of real ones. `by` must be the one to roll."""
        return self.apply(Roll(faces, by) if faces or by is not None else _SEEDED_ROLL)

    def choose(self, index: SupportsIndex, *, by: str | None = None) -> "Game":
        """Take one of `state.choices`. `by` must be the one to choose."""
        return self.apply(Choose(index, by))

    def reseat(self, player: str, computer: str | Strategy | None) -> "Game":
        """Hand a seat to a computer, given as to `Computer`, or with `None` to a person."""
        if not callable(computer):
            return self.apply(Reseat(player, computer))
        game = self.apply(Reseat(player, level_named(computer)))
        code = self._code.with_scripts(scripts_of([Computer(player, computer)]))
        return attrs.evolve(game, code=code)

    def play_step(self) -> "Game":
        """Roll, or choose as the acting seat's computer does. A person's seat plays as `normal`."""
        if not self.state.choices:
            return self.roll()
        luck, code = Draws(f"computer {self.setup.seed}", self.step), self._code
        return self.choose(automatic_choice(self.state, code.rulebook(), luck, code.scripts))

    def advance(self) -> "Game":
        """Let the computers play until a person must act or the game is over."""
        return self._play_while(lambda state: state.roller.computer is not None)

    def play_out(self) -> "Game":
        """Play every seat automatically to the end."""
        return self._play_while(lambda state: True)

    def _play_while(self, automatic: Callable[[State], bool]) -> "Game":
        game = self
        while not game.state.over and automatic(game.state):
            if game.step - self.step == _limits.AUTOMATIC_STEPS:
                raise IllegalCommand(
                    f"the game is not over after {_limits.AUTOMATIC_STEPS:,} automatic steps: "
                    "try fewer snakes, other dice or a turn limit",
                    code="too-big",
                )
            game = game.play_step()
        return game

    def _after(self, record: Record) -> "Game":
        history = self._history.branch(self.step, record)
        return Game(self.setup, self.step + 1, record, history, self._code)

    # Following a game elsewhere.

    def feed(self, since: SupportsIndex = 0) -> list[dict[str, Any]]:
        """The rows of the steps from `since` up to the cursor, without the seed.

        They are safe to send to players. A follower starts with `Game.from_events(rows)`, and
        keeps up with `follower.extend(game.feed(follower.step + 1))`.
        """
        from ._log.rows import to_dict  # See `_read`.

        steps = range(_step_within(since, self.step + 1), self.step + 1)
        return [
            to_dict(without_secrets(event))
            for step in steps
            for event in self._history[step].events
        ]

    def extend(self, rows: Iterable[Event | Mapping[str, Any]]) -> "Game":
        """The game after further whole steps, which are checked as a save's are."""
        game, reader = self, _read(rows, Reader(self._now, self.step + 1))
        if reader.pending:
            raise SaveError(
                f"the rows end in the middle of step {self.step + 1 + len(reader.records)}"
            )
        for record in reader.records:
            game = game._after(record)
        return game

    # Time travel.

    @property
    def can_undo(self) -> bool:
        """Whether the cursor is past the start."""
        return self.step > 0

    @property
    def can_redo(self) -> bool:
        """Whether steps were undone, and no command has replaced them since."""
        return self.step < len(self._history) - 1

    def at(self, step: SupportsIndex) -> "Game":
        """The game at any step, also one that was undone."""
        step = _step_within(step, len(self._history) - 1)
        return Game(self.setup, step, self._history[step], self._history, self._code)

    def undo(self, steps: SupportsIndex = 1, *, by: str | None = None) -> "Game":
        """Go back. Rolling again from there gives the same dice.

        With `by`, only that player's own steps count, and the computers' replies go with them. It
        is refused if another person has acted since.
        """
        game, count = self, _steps_within("undo", steps, self.step)
        if by is None:
            return self.at(self.step - count)
        for _ in range(count):
            game = game._before_last_step_of(by)
        return game

    def _before_last_step_of(self, name: str) -> "Game":
        seat_of(self.state, name)
        for step in range(self.step, 0, -1):
            first, before = self._history[step].events[0], self._history[step - 1].state
            assert isinstance(first, (Rolled, Chose, Reseated))
            if isinstance(first, Reseated) or before.roller.computer is None:
                if first.player != name:
                    fault = f"{name} cannot undo, since {first.player} has acted"
                    raise IllegalCommand(fault, code="out-of-turn")
                return self.at(step - 1)
        raise IllegalCommand(f"{name} has nothing to undo", code="no-such-step")

    def redo(self, steps: SupportsIndex = 1) -> "Game":
        """Go forward over steps that were undone."""
        return self.at(self.step + _steps_within("redo", steps, len(self._history) - 1 - self.step))

    def verify(self) -> None:
        """Play the log again under its rules. `SaveError` names the first step that differs."""
        verify(self.setup, self.steps, self._code.rulebook())

    # As a value.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.step == other.step and self.steps == other.steps

    def __hash__(self) -> int:
        return hash((self.setup, self.step, self.state))

    def __repr__(self) -> str:
        state = self.state
        pawns = ", ".join(f"{player.name} on {player.square}" for player in state.players)
        due = f"{state.roller.name} to {'choose' if state.choices else 'roll'}"
        outlook = f"won by {listed(state.winners or ['nobody'])}" if state.over else due
        return f"<Game at step {self.step}: {pawns}; {outlook}>"

    def __reduce__(self) -> tuple[object, ...]:
        return game_at, (list(self._history), self.step, self._code)


def _read(rows: Iterable[Event | Mapping[str, Any]], reader: Reader) -> Reader:
    from ._log.feed import read_rows  # Rows need cattrs, which is slow to import.

    return read_rows(rows, reader)


def _step_within(step: SupportsIndex, last: int) -> int:
    number: int = plain_int(step)
    if type(number) is not int or not 0 <= number <= last:
        fault = f"there is no step {safe_repr(step)}: the steps are 0 to {last}"
        raise IllegalCommand(fault, code="no-such-step")
    return number


def _steps_within(verb: str, steps: SupportsIndex, most: int) -> int:
    count: int = plain_int(steps)
    if type(count) is not int or not 0 <= count <= most:
        fault = f"cannot {verb} {safe_repr(count)}, only {counted(most, 'step')}"
        raise IllegalCommand(fault if most else f"there is nothing to {verb}", code="no-such-step")
    return count


def game_at(records: Sequence[Record], step: int, code: GameCode) -> Game:
    setup = records[0].events[0]
    assert isinstance(setup, Started)
    return Game(setup, step, records[step], History.of(records), code)


def resumed(records: Sequence[Record], rules: Rules, computers: Iterable[Computer] = ()) -> Game:
    """The game at the last of these steps. It opens even if its rules are missing."""
    setup = records[0].events[0]
    assert isinstance(setup, Started)
    return game_at(records, len(records) - 1, GameCode(setup.rules, rules, scripts_of(computers)))


def code_of(game: Game) -> GameCode:
    return game._code
