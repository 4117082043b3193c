"""What holds for any board, rules and commands."""

import json
import pickle

import jsonschema
import pytest
from helpers import rule
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import snakeladder as sl

pytestmark = pytest.mark.slow


def gamble(self, state, player):
    """A stranger's rule that gambles, shows things and moves a rival."""
    square = state.player(player).square
    if square % 5 == 0 and player not in state.home:
        shown = [sl.Marked(square, "?", "seen"), sl.Badged(player, f"was on {square}")]
        shove = [sl.Sent(rival.name, rival.square, 1) for rival in state.rivals(player)[:1]]
        yield sl.Choice("Gamble", sl.Chance([(1, shown), (2, sl.Chance([(1, shove), (3, [])]))]))


def tally(self, state, player):
    """One that keeps a count, scores and deals cards."""
    count = state.recall("tally", "moves", player)
    yield sl.Noted(key="moves", value=(count + 1) % 2, player=player)
    yield sl.Scored(player, count)
    yield (
        sl.Discarded(player, "ace")
        if state.roller.cards[-1:] == ("ace",) and state.roller.name == player
        else sl.Dealt(player, "ace")
    )


def peek(self, state, player):
    """One that, on some squares, reads what a remembered situation leaves out."""
    square = state.player(player).square
    facts = [lambda: state.turn, lambda: state.roller.score, lambda: state.players[0].square]
    facts += [lambda: len(state.marks), lambda: len(state.badges), lambda: len(state.board.name)]
    if square % 8 < len(facts):
        yield sl.Scored(player, facts[square % 8]())
    yield from (
        [sl.Marked(square, "!")]
        if square % 7 == 0
        else [sl.Badged(player, "x")]
        if square % 9 == 0
        else []
    )


SIMPLE = [
    "bounce",
    "capture",
    "chain",
    "extra-roll",
    "loser",
    "overshoot",
    "points",
    "safe",
    "slither",
]
SIMPLE += [
    "mines",
    "handicap:starts=2",
    rule("tally", after_move=tally),
    rule("peek", after_move=peek),
]
RULES = [
    *SIMPLE,
    *("cards", "coop", "entry:face=2", "levels:count=2", "pick", "quiz:upto=3", "teams"),
    *("three-sixes", "turn-limit:turns=4", rule("gamble", on_landing=gamble)),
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
def starts(draw, rules=tuple(RULES)):
    try:
        return sl.Game.new(
            draw(st.lists(st.text(min_size=1, max_size=4), min_size=1, max_size=4, unique=True)),
            draw(boards()),
            draw(st.lists(st.sampled_from(rules), max_size=5, unique=True)),
            draw(st.sampled_from(["1d6", "1d2", "2d3", sl.Dice(1, 3, (1, 2, 5))])),
            draw(st.integers(-(2**64), 2**64)),
            draw(st.sampled_from(["listed", "roll-off"])),
        )
    except sl.SnakeLadderError as refusal:
        assert "impossible" not in str(refusal)
        assume(False)


commands = st.lists(
    st.tuples(
        st.sampled_from(["play"] * 6 + ["real", "undo", "redo", "reseat"]), st.integers(0, 99)
    ),
    min_size=15,
    max_size=60,
)


def obey(game, command, number):
    state = game.state
    if command == "undo":
        return game.undo(min(game.step, 1 + number % 3))
    if command == "redo" or state.over:
        return game.redo() if game.can_redo else game
    return game.apply(command_for(state, command, number))


def command_for(state, kind, number):
    if kind == "reseat":
        return sl.Reseat(state.names[number % len(state.names)], [None, "easy"][number % 2])
    if state.choices:
        return sl.Choose(number % len(state.choices), by=state.current.name)
    faces = [1 + number % state.rolling.faces] * state.rolling.count
    return sl.Roll(faces if kind == "real" else ())


def steps(game, commands):
    """The game before each command, the command, and the game after it."""
    for kind, number in commands:
        if not game.state.over:
            command = command_for(game.state, kind, number)
            yield game, command, (game := game.apply(command))


def through_json(row):
    return json.loads(json.dumps(row))


def played(game, commands):
    for command in commands:
        game = obey(game, *command)
    return game


@settings(max_examples=80)
@given(starts(), commands)
def test_state_is_the_fold_and_a_save_is_the_game(assert_sound, start, commands):
    game = played(start, commands)
    assert_sound(game)
    rows = json.loads(json.dumps([sl.to_dict(event) for event in game.events]))
    assert sl.Game.from_events(rows) == sl.Game.from_events(game.events) == game
    assert pickle.loads(pickle.dumps(sl.Game.from_events(rows))).state == game.state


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
    assert played(sl.loads(sl.dumps(game), game.rules), further) == played(game, further)


@given(starts(), commands)
def test_an_older_game_is_never_altered(game, commands):
    seen = []
    for command in commands:
        seen.append((game, game.events, sl.to_dict(game.state), game.can_redo))
        game = obey(game, *command)
    for old, *then in seen:
        assert [old.events, sl.to_dict(old.state), old.can_redo] == then


@settings(max_examples=60)
@given(starts(), commands)
def test_decide_on_a_state_from_its_row_gives_what_game_gives(start, commands):
    row, luck = sl.to_dict(start.state), start.luck
    for before, command, after in steps(start, commands):
        state = sl.from_dict(through_json(row), sl.State)
        assert (state, hash(state)) == (before.state, hash(before.state))
        events = sl.decide(
            state, sl.from_dict(through_json(sl.to_dict(command))), start.rules, luck
        )
        row, luck = sl.to_dict(sl.fold(events, start=state)), luck.after(events)
        assert (events, luck, row) == (after.last_events, after.luck, sl.to_dict(after.state))
        assert sl.narrate(events, state) == after.narrate()


@settings(max_examples=60)
@given(starts(), commands)
def test_outcomes_sum_to_one_and_include_the_step_that_was_played(start, commands):
    for before, command, after in steps(start, commands[:20]):
        ways = sl.outcomes(before.state, command, start.rules)
        assert sum(chance for chance, _ in ways) == 1
        assert [events for _, events in ways].count(after.last_events) == 1


@settings(max_examples=60)
@given(starts(), commands)
def test_a_follower_of_the_feed_has_the_host_s_state_at_every_step(start, commands):
    follower = sl.Game.from_events(through_json(start.feed()))
    assert "seed" not in start.feed()[0]
    for _, _, host in steps(start, commands):
        follower = follower.extend(through_json(host.feed(follower.step + 1)))
        assert (follower.step, follower.state) == (host.step, host.state)
        assert (follower.narrate(), follower.luck.draws) == (host.narrate(), host.luck.draws)


SCHEMA = sl.json_schema()


@settings(max_examples=40)
@given(starts(), commands)
def test_rows_are_valid_against_the_schema(start, commands):
    rows = [*start.feed(), sl.to_dict(start.setup)]
    for _, command, after in steps(start, commands[:20]):
        rows += map(sl.to_dict, (command, *after.last_events, after.state))
    for row in through_json(rows):
        own = {"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{row.get('type', 'State')}"}
        jsonschema.Draft202012Validator(own).validate(row)


@given(starts(SIMPLE) | starts(), commands)
def test_a_game_is_the_same_whatever_ran_before_it(start, commands):
    def history(game):
        game = played(game, commands)
        return sl.dumps(game), [game.at(step).state for step in range(game.step + 1)]

    board = start.state.board
    twin = sl.Board(
        board.squares, [*board.snakes.items()][::-1], board.ladders, board.start, "Twin"
    )
    expected = history(start)
    for seed in range(4):
        history(start.rematch(seed=seed, board=twin if seed % 2 else board))
    assert history(start) == expected
