"""`Game`: an immutable cursor on a history."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, SupportsIndex

import attrs

from . import _limits
from ._decider.computers import Computer, automatic_choice, level_named, scripts_of
from ._decider.decide import take_step
from ._decider.opening import listed_players, open_game, set_up
from ._decider.playable import refuse_if_unplayable
from ._decider.stuck import why_stuck
from ._describe.instructions import how_to_play
from ._describe.narration import narrate
from ._describe.picture import picture
from ._errors import BoardError, IllegalCommand, Refusal, RuleError, SaveError, SnakeLadderError
from ._game_code import GameCode
from ._log.entries import Entry, fault_in_comment
from ._log.history import History, Record, Step
from ._log.reader import Reader, Rows
from ._log.rows import from_dict, to_dict
from ._log.verify import verify
from ._log.writer import entries_of
from ._model.board import Board
from ._model.commands import Choose, Command, Reseat, Roll, command_of
from ._model.dice import Dice
from ._model.draws import Draws, seed_from
from ._model.events import (
    Chose,
    CommandEvent,
    Event,
    Order,
    Reseated,
    Reseeded,
    Rolled,
    Started,
    without_secrets,
)
from ._model.luck import Luck
from ._model.reducer import evolve, fold
from ._model.state import State, seat_of
from ._model.values import line_of_text, plain_int
from ._rules.resolve import resolve, up_to_date
from ._text import counted, listed, safe_repr
from .hooks import Rule, Rules, Strategy

_SEEDED_ROLL = Roll()
_STILL_STEPS = 16


@attrs.frozen(eq=False, repr=False)
class Game:
    """A game at one of its steps. Every command returns a new `Game` and leaves this one alone.

    Start with `Game.new`, `Game.from_events` or `snakeladder.load`. A game keeps every step that
    it has known: a command after an undo starts another line, and the old one stays. Two games are
    equal when their events up to the cursor are.
    """

    _cursor: Step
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
        start = Record(*open_game(setup, rulebook, luck), setup.seed, luck.count)
        refuse_if_unplayable(start.state, rulebook)
        return _begun(start, GameCode(setup.rules, (), scripts_of(players), rulebook))

    @staticmethod
    def from_events(
        events: Rows, rules: Rules = (), *, computers: Iterable[Computer] = ()
    ) -> "Game":
        """Rebuild a game from its events, or a save's rows, checking that it can have happened.

        `rules` offers variants that are not installed, and `computers` the strategies that were
        given as functions. Both are needed only to play on.
        """
        reader = Reader().add_rows(events)
        game = read_game(reader, rules, computers)
        if reader.pending:
            notice = f"step {game.step + 1} is cut short, so the game is at {game.step}"
            warnings.warn(notice, stacklevel=2)
        return game

    def rematch(self, **changes: Any) -> "Game":
        """A new game of this setup, with any argument of `Game.new` changed.

        The seed is new unless it is given. Built-in rules are played in their latest versions,
        unless those refuse this setup.
        """
        setup, scripts = self.setup, self._code.scripts
        players = [
            Computer(seat.name, scripts.get(seat, seat.computer)) if seat.computer else seat.name
            for seat in setup.players
        ]
        same = {"players": players, "board": setup.board, "dice": setup.dice, "order": setup.order}
        arguments: dict[str, Any] = same | changes
        if "rules" in arguments:
            return Game.new(**arguments)
        latest = tuple(map(up_to_date, self.rules))
        if any(new is not old for new, old in zip(latest, self.rules, strict=True)):
            with contextlib.suppress(Refusal):
                return Game.new(rules=latest, **arguments)
        return Game.new(rules=self.rules, **arguments)

    # Where it stands.

    @property
    def setup(self) -> Started:
        """The first event."""
        return self._history.setup

    @property
    def step(self) -> int:
        """The cursor. Step 0 is the start, and each command adds one."""
        return self._cursor.depth

    @property
    def state(self) -> State:
        """The fold of `events`."""
        return self._cursor.record.state

    @property
    def luck(self) -> Luck:
        """The seed and the draws made so far, as `decide` takes them."""
        return Luck(self._cursor.record.seed, self._cursor.record.draws)

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the step at the cursor."""
        return self._cursor.record.events

    @property
    def steps(self) -> tuple[tuple[Event, ...], ...]:
        """The events up to the cursor, step by step. This takes time in proportion to the game."""
        return tuple(record.events for record in self._records(0, self.step))

    @property
    def events(self) -> tuple[Event, ...]:
        """The events up to the cursor. This takes time in proportion to the game."""
        return tuple(chain.from_iterable(self.steps))

    @property
    def commands(self) -> tuple[Command, ...]:
        """The commands up to the cursor. A step that only changed the seed had none."""
        firsts = (record.events[0] for record in self._records(1, self.step))
        return tuple(command_of(x) for x in firsts if isinstance(x, CommandEvent))

    def _records(self, first: int, last: int) -> Iterator[Record]:
        return (self._history.at(step).record for step in range(first, last + 1))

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
        now = self._cursor.record
        luck = Draws(now.seed, now.draws)
        events, state = take_step(now.state, command, self._code.rulebook(), luck)
        return self._after(Record(events, state, now.seed, luck.count))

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

    def reseed(self, seed: SupportsIndex | None = None) -> "Game":
        """Take a step after which the dice are new. With no `seed`, one is drawn."""
        if self.state.over:
            raise IllegalCommand("the game is over", code="game-over")
        return self._reseeded(Reseeded(seed_from(seed)))

    def _reseeded(self, event: Reseeded) -> "Game":
        return self._after(Record((event,), self.state, event.seed, 0))

    def play_step(self) -> "Game":
        """Roll, or choose as the acting seat's computer does. A person's seat plays as `normal`."""
        if not self.state.choices:
            return self.roll()
        luck, code = Draws(f"computer {self._cursor.record.seed}", self.step), self._code
        return self.choose(automatic_choice(self.state, code.rulebook(), luck, code.scripts))

    def advance(self) -> "Game":
        """Let the computers play until a person must act or the game is over."""
        return self._play_while(lambda state: state.roller.computer is not None)

    def play_out(self) -> "Game":
        """Play every seat automatically to the end."""
        return self._play_while(lambda state: True)

    def _play_while(self, automatic: Callable[[State], bool]) -> "Game":
        game = self
        try:
            while not game.state.over and automatic(game.state):
                game._raise_if_stuck()
                if game.step - self.step == _limits.AUTOMATIC_STEPS:
                    raise IllegalCommand(
                        f"the game is not over after {_limits.AUTOMATIC_STEPS:,} automatic steps: "
                        "try fewer snakes, other dice or a turn limit",
                        code="too-big",
                    )
                game = game.play_step()
        except SnakeLadderError as error:
            error.game = game
            raise
        return game

    def _raise_if_stuck(self) -> None:
        """Looking costs more than a step, so it is done now and then, if no pawn has moved."""
        state, step = self.state, self.step
        if step and step % _STILL_STEPS == 0:
            before = self.at(step - _STILL_STEPS).state
            still = [p.square for p in before.players] == [p.square for p in state.players]
            if still and (reason := why_stuck(state, self.rules)):
                raise BoardError(reason, code="stuck")

    def _after(self, record: Record) -> "Game":
        history = self._history.then(self._cursor, record)
        return Game(history.at(self._cursor.depth + 1), history, self._code)

    # Following a game elsewhere.

    def feed(self, since: SupportsIndex = 0) -> list[dict[str, Any]]:
        """The rows of the steps from `since` up to the cursor, without seeds or secret options.

        They are safe to send to players. A follower starts with `Game.from_events(rows)`, and
        keeps up with `follower.extend(game.feed(follower.step + 1))`.
        """
        records = self._records(_step_within(since, self.step + 1), self.step)
        return [to_dict(without_secrets(event)) for record in records for event in record.events]

    def extend(self, rows: Rows) -> "Game":
        """The game after further whole steps, which are checked as a save's are."""
        reader = Reader.after(self._history, self._cursor).add_rows(rows)
        game = Game(*reader.result(), self._code)
        if reader.pending:
            raise SaveError(f"the rows end in the middle of step {game.step + 1}")
        return game

    # Moving along the present line.

    @property
    def last_step(self) -> int:
        """Where the present line ends."""
        return self._history.present.end.depth

    @property
    def can_undo(self) -> bool:
        """Whether the cursor is past the start."""
        return self.step > 0

    @property
    def can_redo(self) -> bool:
        """Whether the present line goes on past the cursor."""
        return self.step < self.last_step

    def at(self, step: SupportsIndex) -> "Game":
        """The game at any step of the present line, also one that was undone."""
        return Game(self._history.at(_step_within(step, self.last_step)), self._history, self._code)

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
            first, before = self.at(step).last_events[0], self.at(step - 1)
            by_person = isinstance(first, Reseated) or before.state.roller.computer is None
            if isinstance(first, CommandEvent) and by_person:
                if first.player != name:
                    fault = f"{name} cannot undo, since {first.player} has acted"
                    raise IllegalCommand(fault, code="out-of-turn")
                return before
        raise IllegalCommand(f"{name} has nothing to undo", code="no-such-step")

    def redo(self, steps: SupportsIndex = 1) -> "Game":
        """Go forward over steps that were undone."""
        return self.at(self.step + _steps_within("redo", steps, self.last_step - self.step))

    # Lines.

    @property
    def lines(self) -> tuple["Game", ...]:
        """Every line, oldest first, each as a game at its end that still knows the others."""
        histories = map(self._history.on_line, range(self._history.line_count))
        return tuple(Game(history.present.end, history, self._code) for history in histories)

    @property
    def line(self) -> int:
        """The index in `lines` of the present one."""
        return self._history.present.end.line

    def common_step(self, other: "Game") -> int:
        """The last step that this game and the other share, up to their cursors."""
        if not isinstance(other, Game) or (step := self._last_shared(other)) < 0:
            raise IllegalCommand(f"this game shares no step with {safe_repr(other)}")
        return step

    def _last_shared(self, other: "Game") -> int:
        return self._history.last_shared(other._history, min(self.step, other.step))

    def amend(self, step: SupportsIndex, command: Command) -> "Game":
        """A new line, in which that step of the present one has this command instead.

        The line's later commands are played again for as long as they fit: by the same player,
        and a choice with the same label. The cursor is at the last that did.
        """
        step = _step_within(step, self.last_step)
        if not isinstance(self.at(step).last_events[0], CommandEvent):
            raise IllegalCommand(f"step {step} has no command to amend", code="no-such-step")
        game = self.at(step - 1).apply(command)
        for record in self._records(step + 1, self.last_step):
            try:
                game = game._again(record.events[0])
            except IllegalCommand:
                break
        return game

    def _again(self, first: Event) -> "Game":
        """Repeat here the step that began with this event. `IllegalCommand` if it does not fit."""
        state, labels = self.state, [choice.label for choice in self.state.choices]
        match first:
            case Rolled():
                return self.apply(command_of(first))
            case Chose(player, index, label) if label in labels:
                same_place = labels[index : index + 1] == [label]
                return self.choose(index if same_place else labels.index(label), by=player)
            case Reseeded() if not state.over:
                return self._reseeded(first)
            case Reseated() if not state.over:  # Not as a command, since its level may be gone.
                now = self._cursor.record
                return self._after(now._replace(events=(first,), state=evolve(state, first)))
        raise IllegalCommand("the step does not fit here")

    def trimmed(self) -> "Game":
        """Only the present line, up to the cursor, with its comments."""
        history = self._history.trimmed(self.step)
        return Game(history.newest, history, self._code)

    def comment(self, text: str) -> "Game":
        """The game with this remark on the step at the cursor. `""` removes it."""
        if fault := fault_in_comment(text):
            raise IllegalCommand(fault)
        history = self._history.with_comment(self._cursor, line_of_text(text))
        return Game(self._cursor, history, self._code)

    @property
    def comments(self) -> dict[int, str]:
        """The remarks on the present line, by step."""
        return self._history.comments_by_depth()

    def verify(self) -> None:
        """Play every line again under its rules. `SaveError` names the first step that differs."""
        verify(self._history, self._code.rulebook())

    # As a value.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.step == other.step == self._last_shared(other)

    def __hash__(self) -> int:
        return hash((self.setup, self.step, self.state))

    def __repr__(self) -> str:
        state = self.state
        pawns = ", ".join(f"{player.name} on {player.square}" for player in state.players)
        due = f"{state.roller.name} to {'choose' if state.choices else 'roll'}"
        outlook = f"won by {listed(state.winners or ['nobody'])}" if state.over else due
        return f"<Game at step {self.step}: {pawns}; {outlook}>"

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds a save's rows, so it outlives any change to the classes behind them."""
        rows, opening = [to_dict(entry) for entry in log_of(self)], self.at(0)
        set_by_hand = opening.state != fold(opening.last_events)  # As the test kit does.
        code = self._code.found(), self._code.computers()
        return _unpickled, (rows, *code, to_dict(opening.state) if set_by_hand else None)


def _unpickled(
    rows: Rows, rules: Rules, computers: Iterable[Computer], opening: Mapping[str, Any] | None
) -> Game:
    reader = Reader(None if opening is None else from_dict(opening, State))
    return read_game(reader.add_rows(rows), rules, computers)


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


def _begun(opening: Record, code: GameCode) -> Game:
    history = History.begun(opening)
    return Game(history.at(0), history, code)


# For the rest of the core.


def read_game(reader: Reader, rules: Rules = (), computers: Iterable[Computer] = ()) -> Game:
    """The game that was read. It opens even if its rules are missing."""
    cursor, history = reader.result()
    return Game(cursor, history, GameCode(history.setup.rules, rules, scripts_of(computers)))


def starting_from(game: Game, state: State) -> Game:
    """The game at its start, but in a state that no events led to."""
    return _begun(game._history.at(0).record._replace(state=state), game._code)


def place_of(game: Game) -> tuple[History, Step]:
    return game._history, game._cursor


def log_of(game: Game) -> list[Entry]:
    """All that a save of the game holds."""
    return entries_of(game._history, game._cursor)


def code_of(game: Game) -> GameCode:
    return game._code
