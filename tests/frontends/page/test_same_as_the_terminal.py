"""The page and the terminal are given the same places, prompt and choices, for every variant."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakeladder as sl
from snakeladder.frontends._page.replay import replay_page
from snakeladder.frontends._plain import layout
from snakeladder.frontends._shared.view import view_of

BOARD = sl.Board(24, snakes={13: 5, 22: 14}, ladders={3: 11, 8: 17})
CONTENT = {
    "questions": {"questions": [sl.Question("2 + 2?", "4", ("3", "5")), sl.Question("Why?", "So")]},
    "specials": {"specials": [sl.Special(6, "Mud!", "miss a go"), sl.Special(9, "", "back 2")]},
}
MOST_STEPS = 400


def patched(old, changes):
    """As the replay's script does it."""
    if old is None or not isinstance(changes, dict):
        return changes
    copy = old.copy()
    for key, change in changes.items():
        key = int(key) if isinstance(old, list) else key
        copy[key] = patched(old[key], change)
    return copy


def scenes(game):
    recording = re.search('type="application/json">(.*?)</script>', replay_page(game))[1]
    scene = None
    for _, changes in json.loads(recording)["steps"]:
        yield (scene := patched(scene, changes))


@pytest.mark.parametrize("name", sl.variants())
@settings(max_examples=2)
@given(seed=st.integers(0, 2**32), chooser=st.randoms(use_true_random=True))
def test_at_every_step_of_a_game(name, seed, chooser):
    content = CONTENT.get(name, {})
    rule = sl.variants()[name].build(content) if content else name
    game = sl.Game.new(["Ada", "Ben", "Cleo", "Dev"], BOARD, [rule], seed=seed)
    while not game.state.over and game.step < MOST_STEPS:
        choices = game.state.choices
        game = game.choose(chooser.randrange(len(choices))) if choices else game.roll()

    for step, scene in zip(range(game.step + 1), scenes(game), strict=True):
        now = game.at(step)
        state, terminal = now.state, view_of(now)
        assert layout.choices(scene) == layout.choices(terminal)
        assert scene["prompt"] == (state.prompt or "")
        assert [one["label"] for one in scene["choices"]] == [one.label for one in state.choices]
        if state.over:
            assert layout.results(now, scene) == layout.results(now, terminal)
            places = {one["name"]: int(one["place"][:-2] or 1) for one in scene["players"]}
            assert places == state.places
