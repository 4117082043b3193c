"""What holds for any board, rules and commands."""

import json
import pickle

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import snakeladder as sl

RULES = [
    *(
        "bounce",
        "capture",
        "cards",
        "chain",
        "coop",
        "entry:face=2",
        "extra-roll",
        "levels:count=2",
    ),
    *("loser", "overshoot", "pick", "points", "three-sixes", "turn-limit:turns=4"),
]


@st.composite
def boards(draw):
    """Any board, even one whose jumps share squares."""
    squares = draw(st.integers(4, 40))
    ends = draw(st.dictionaries(st.integers(1, squares - 1), st.integers(1, squares), max_size=6))
    snakes = {origin: target for origin, target in ends.items() if target < origin}
    ladders = {origin: target for origin, target in ends.items() if target > origin}
    return sl.Board(squares, snakes, ladders, draw(st.integers(0, 2)))


@st.composite
def starts(draw):
    try:
        return sl.Game.new(
            draw(st.lists(st.text(min_size=1, max_size=4), min_size=1, max_size=4, unique=True)),
            draw(boards()),
            draw(st.lists(st.sampled_from(RULES), max_size=5, unique=True)),
            draw(st.sampled_from(["1d6", "1d2", "2d3", sl.Dice(1, 3, (1, 2, 5))])),
            draw(st.integers(-(2**64), 2**64)),
            draw(st.sampled_from(["listed", "roll-off"])),
        )
    except sl.SnakeLadderError as refusal:
        assert "impossible" not in str(refusal)
        assume(False)


commands = st.lists(
    st.tuples(st.sampled_from(["play"] * 6 + ["real", "undo", "redo"]), st.integers(0, 99)),
    min_size=15,
    max_size=60,
)


def obey(game, command, number):
    state = game.state
    if command == "undo":
        return game.undo(min(game.step, 1 + number % 3))
    if command == "redo" or state.over:
        return game.redo() if game.can_redo else game
    if state.choices:
        return game.choose(number % len(state.choices))
    faces = [1 + number % state.rolling.faces] * state.rolling.count
    return game.roll(*faces) if command == "real" else game.roll()


def played(game, commands):
    for command in commands:
        game = obey(game, *command)
    return game


@settings(max_examples=150)
@given(starts(), commands)
def test_state_is_the_fold_and_a_save_is_the_game(assert_sound, start, commands):
    game = played(start, commands)
    assert_sound(game)
    rows = json.loads(json.dumps([sl.to_dict(event) for event in game.events]))
    assert sl.Game.from_events(rows) == sl.Game.from_events(game.events) == game
    assert pickle.loads(pickle.dumps(game)).state == game.state


@given(starts(), commands, st.integers(0, 99))
def test_undo_then_redo_changes_nothing(start, commands, steps):
    game = played(start, commands)
    steps %= game.step + 1
    back = game.undo(steps)
    assert back.state == sl.fold(back.events)
    assert (back.redo(steps), back.redo(steps).state) == (game, game.state)


@given(starts(), commands, st.lists(st.integers(0, 99), min_size=5, max_size=20))
def test_saving_and_going_on_equals_unbroken_play(start, commands, numbers):
    game = played(start, commands)
    further = [("play", number) for number in numbers]
    assert played(sl.loads(sl.dumps(game)), further) == played(game, further)


@given(starts(), commands)
def test_an_older_game_is_never_altered(game, commands):
    seen = []
    for command in commands:
        seen.append((game, game.events, sl.to_dict(game.state), game.can_redo))
        game = obey(game, *command)
    for old, *then in seen:
        assert [old.events, sl.to_dict(old.state), old.can_redo] == then
