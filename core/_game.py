"""`Game`: an immutable cursor on a history."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

import attrs

from . import _limits
from ._decider.computers import Computer, automatic_choice, plain_int
from ._decider.engine import Step
from ._decider.opening import open_game, set_up
from ._decider.plain import PlainStep
from ._describe.instructions import instructions
from ._describe.narration import narrate
from ._errors import IllegalCommand, RuleError, SaveError
from ._explore.stuck import refuse_if_stuck
from ._history import History, Record
from ._log.reader import Reader
from ._log.rows import from_dict, to_dict
from ._model.board import Board
from ._model.consistency import fault_in
from ._model.dice import Dice, fault_in_roll
from ._model.events import Chose, Event, Order, Rolled, Started
from ._model.luck import Luck
from ._model.reducer import evolve
from ._model.state import State
from ._rules.resolve import assemble, restore
from ._rules.rulebook import Rulebook
from ._text import counted, listed, shown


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
    _hooks: Rulebook | str
    """The rules, or why they are not to be had."""

    @staticmethod
    def new(
        players: Iterable[str | Computer],
        board: Board | str | int = "starter",
        rules: Iterable[object] = (),
        dice: Dice | str = "1d6",
        seed: int | None = None,
        order: Order = "roll-off",
    ) -> "Game":
        """Start a game.

        `board` is a `Board`, a board's name, or a number of squares to generate from the seed.
        Each of `rules` is a variant, or its name as in `"turn-limit:turns=20"`.
        """
        hooks = assemble(rules)
        game = _opened(set_up(players, board, hooks, dice, seed, order), hooks)
        refuse_if_stuck(game.state, hooks)
        return game

    @staticmethod
    def from_events(
        events: Iterable[Event | Mapping[str, Any]], rules: Iterable[object] = ()
    ) -> "Game":
        """Rebuild a game from its events, or their rows, checking that it can have happened.

        `rules` offers variants that are not installed.
        """
        reader = Reader()
        for number, event in enumerate(events, 1):
            try:
                reader.add(from_dict(to_dict(event) if isinstance(event, Event) else event))
            except SaveError as error:
                raise SaveError(f"event {number}: {error}") from None
        if not reader.records:
            raise SaveError("the events end before the game has started")
        if reader.pending:
            step = len(reader.records)
            warnings.warn(f"step {step} is cut short, so the game is at {step - 1}", stacklevel=2)
        return resumed(reader.records, rules)

    # Where it stands.

    @property
    def state(self) -> State:
        """The fold of `events`."""
        return self._now.state

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the step at the cursor."""
        return self._now.events

    @property
    def steps(self) -> tuple[tuple[Event, ...], ...]:
        """The events up to the cursor, step by step."""
        return tuple(record.events for record in islice(self._history, self.step + 1))

    @property
    def events(self) -> tuple[Event, ...]:
        """The events up to the cursor."""
        return tuple(chain.from_iterable(self.steps))

    @property
    def rules(self) -> tuple[object, ...]:
        """The variants, in order of name. Raises `RuleError` if a loaded game lacks one."""
        return rulebook(self).rules

    @property
    def instructions(self) -> str:
        """How to play this game, in paragraphs."""
        return instructions(self.state, self._hooks)

    def narrate(self, steps: int | Iterable[int] | None = None) -> list[str]:
        """Sentences for the last step, or for the step or steps given by number."""
        if not isinstance(steps, Iterable):
            steps = [self.step if steps is None else steps]
        return [
            sentence
            for game in map(self.at, steps)
            for sentence in narrate(game.last_events, game.at(max(0, game.step - 1)).state.board)
        ]

    # Commands.

    def roll(self, *faces: int, by: str | None = None) -> "Game":
        """Roll the seeded dice, or give the faces of real ones. `by` must be the one to roll."""
        step, luck = self._next("roll", by)
        dice = step.state.rolling
        if faces and (fault := fault_in_roll(dice, faces := tuple(map(plain_int, faces)))):
            raise IllegalCommand(fault)
        # Real dice use up a draw too, so that they do not shift the seeded rolls after them.
        drawn = luck.roll(dice)
        step.roll(faces or drawn, bool(faces))
        return self._after(step, luck)

    def choose(self, index: int, *, by: str | None = None) -> "Game":
        """Take one of `state.choices`. `by` must be the one to choose."""
        step, luck = self._next("choice", by)
        state, index = step.state, plain_int(index)
        if type(index) is not int or not 0 <= index < len(state.choices):
            last = len(state.choices) - 1
            raise IllegalCommand(f"the choices are 0 to {last}, not {shown(index)}")
        # A choice may come from a file, so the engine cannot take its events on trust.
        state = evolve(state, Chose(state.roller.name, index, ""))
        for event in step.state.choices[index].events:
            if fault := fault_in(state, event):
                cause = f"rule {event.rule}" if event.rule else "the log"
                raise RuleError(f"{cause} offered an impossible {type(event).__name__}: {fault}")
            state = evolve(state, event)
        step.choose(index)
        return self._after(step, luck)

    def play_step(self) -> "Game":
        """Roll, or choose as the acting seat's computer does. A person's seat plays as `normal`."""
        if not self.state.choices:
            return self.roll()
        luck = Luck(f"computer {self.setup.seed}", self.step)
        return self.choose(automatic_choice(self.state, self.rules, luck))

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
                    "try fewer snakes, other dice or a turn limit"
                )
            game = game.play_step()
        return game

    def _next(self, phase: str, by: str | None) -> tuple[Step, Luck]:
        _, state, draws = self._now
        if state.phase != phase or (by is not None and by != state.roller.name):
            if state.over:
                raise IllegalCommand("the game is over")
            due = f"{state.roller.name} is to {'roll' if state.phase == 'roll' else 'choose'}"
            due = due if isinstance(by, str | None) else f"`by` takes a name, and {due}"
            raise IllegalCommand(f"{due}, not {shown(by)}" if state.phase == phase else due)
        hooks, luck = rulebook(self), Luck(self.setup.seed, draws)
        return (Step if hooks.rules else PlainStep)(hooks, state, luck), luck

    def _after(self, step: Step, luck: Luck) -> "Game":
        record = Record(tuple(step.events), step.state, luck.count)
        history = self._history.branch(self.step, record)
        return Game(self.setup, self.step + 1, record, history, self._hooks)

    # Time travel.

    @property
    def can_undo(self) -> bool:
        """Whether the cursor is past the start."""
        return self.step > 0

    @property
    def can_redo(self) -> bool:
        """Whether steps were undone, and no command has replaced them since."""
        return self.step < len(self._history) - 1

    def at(self, step: int) -> "Game":
        """The game at any step, also one that was undone."""
        if type(step := plain_int(step)) is not int or not 0 <= step < len(self._history):
            last = len(self._history) - 1
            raise IllegalCommand(f"there is no step {shown(step)}: the steps are 0 to {last}")
        return Game(self.setup, step, self._history[step], self._history, self._hooks)

    def undo(self, steps: int = 1) -> "Game":
        """Go back. Rolling again from there gives the same dice."""
        return self.at(self.step - _within("undo", steps, self.step))

    def redo(self, steps: int = 1) -> "Game":
        """Go forward over steps that were undone."""
        return self.at(self.step + _within("redo", steps, len(self._history) - 1 - self.step))

    def verify(self) -> None:
        """Play the log again under its rules. `SaveError` names the first step that differs."""
        again = _opened(self.setup, rulebook(self))
        for number, logged in enumerate(self.steps):
            match logged[0]:
                case Rolled(faces=faces, real=real):
                    again = again.roll(*faces) if real else again.roll()
                case Chose(index=index):
                    again = again.choose(index)
            for found, due in zip_longest(logged, again.last_events):
                if found != due:
                    raise SaveError(
                        f"step {number} differs: the log has {found!r} where the rules give {due!r}"
                    )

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
        return _at, (list(self._history), self.step, self._hooks)

    def _repr_svg_(self) -> str:
        from ._svg.picture import draw  # Loaded only when a picture is wanted.

        return draw(self.state.board, self.state.players)


def _within(verb: str, steps: int, most: int) -> int:
    if type(steps) is not int or not 0 <= steps <= most:
        if not most:
            raise IllegalCommand(f"there is nothing to {verb}")
        raise IllegalCommand(f"cannot {verb} {shown(steps)}, only {counted(most, 'step')}")
    return steps


def _at(records: Sequence[Record], step: int, hooks: Rulebook | str) -> Game:
    setup = records[0].events[0]
    assert isinstance(setup, Started)
    return Game(setup, step, records[step], History.of(records), hooks)


def _opened(setup: Started, hooks: Rulebook) -> Game:
    return _at([open_game(setup, hooks, Luck(setup.seed))], 0, hooks)


def resumed(records: Sequence[Record], rules: Iterable[object]) -> Game:
    """The game at the last of these steps. It opens even if its rules are missing."""
    game = _at(records, len(records) - 1, "")
    hooks: Rulebook | str
    try:
        hooks = restore(game.setup.rules, rules)
    except RuleError as error:
        hooks = str(error)
    return attrs.evolve(game, hooks=hooks)


def without_history(game: Game) -> Game:
    """The position alone, as step 0, which is quick to pickle however long the game."""
    return _at([Record((game.setup,), game.state, 0)], 0, game._hooks)


def rulebook(game: Game) -> Rulebook:
    if isinstance(game._hooks, str):
        raise RuleError(game._hooks)
    return game._hooks
