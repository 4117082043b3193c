import subprocess
import sys

import numpy as np
import pytest
from helpers import rule
from pettingzoo.test import api_test, render_test, seed_test

import snakeladder as sl
from snakeladder.frontends.pettingzoo import env

# PettingZoo gives this advice to any environment with a mask, but for those on its own list.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)
SMALL = sl.Board(30, {17: 4, 27: 9}, {3: 22, 11: 19})


def play(table, seed=None):
    """Play an episode at random, and give each agent's last reward."""
    table.reset(seed=seed)
    rewards = {}
    for agent in table.agents:
        table.action_space(agent).seed(1)
    for agent in table.agent_iter():
        seen, rewards[agent], over, cut, _ = table.last()
        assert table.observation_space(agent).contains(seen)
        table.step(None if over or cut else table.action_space(agent).sample(seen["action_mask"]))
    return rewards


def named(table, agent):
    return dict(zip(table.features, table.observe(agent)["observation"].tolist(), strict=True))


@pytest.mark.parametrize("variant", ["pick", "cards", "coop"])
def test_pettingzoo_s_own_tests_pass(variant):
    api_test(env(2, "classic", [variant]), num_cycles=200)
    seed_test(lambda: env(2, "classic", [variant]), num_cycles=50)


@pytest.mark.parametrize(
    "rules",
    [
        [],
        ["pick", "cards", "teams", "capture", "entry"],
        ["levels:count=2", "mines", "quiz:upto=4", "points"],
        ["loser", "three-sixes", "slither", "turn-limit"],
    ],
    ids=" ".join,
)
def test_an_episode_is_a_game_that_is_saved_and_replayed(rules, assert_sound):
    table = env(["Ada", sl.Computer("Bot", "easy"), "Cleo", sl.Computer("Tin")], SMALL, rules)
    rewards = play(table, seed=3)
    assert table.game.state.over
    winners = table.game.state.winners
    assert rewards == {name: 1 if name in winners else -1 for name in ("Ada", "Cleo")}
    assert_sound(table.game)


def test_a_seed_gives_its_game_and_the_episodes_after_it():
    one, other = env(2, 40, ["pick"]), env(2, 40, ["pick"])
    one.reset(seed=np.int64(7))
    other.reset(seed=7)
    assert one.game == sl.Game.new(["player_0", "player_1"], 40, ["pick"], seed=7)
    one.reset()
    other.reset()
    assert one.game == other.game
    assert one.game.setup.board != sl.Board.generate(40, seed=7)


def test_an_observation_tells_what_each_choice_does():
    def on_landing(self, state, player):
        square = state.player(player).square
        toss = sl.Chance([(1, sl.Sent(player, square, 30)), (3, sl.Sent(player, square, square))])
        climb = sl.Sent(player, square, 16)
        return [sl.Choice("Toss", toss), sl.Choice("Fly", [climb, sl.Dealt(player, "wing")])]

    table = env(2, SMALL, [rule(on_landing=on_landing)], dice="1d1", order="listed")
    table.reset(seed=1)
    table.step(0)
    seen, *_, info = table.last()
    assert info == {}  # Trainers cannot stack anything whose size varies.
    assert seen["action_mask"].nonzero()[0].tolist() == [0, 1, 2]
    assert [choice.label for choice in table.game.state.choices] == ["Stay on 2", "Toss", "Fly"]
    expected = {
        "player 0: square": 2 / 30,
        "player 0: outlook": 19 / 30,
        "player 1: square": 1 / 30,
        "player 1: rival": 1,
        "choice 1: own gain": 28 / 30 / 4,
        "choice 1: result": 1 / 4,
        "choice 2: target": 16 / 30,
        "choice 2: outlook": -13 / 30,
        "choice 2: cards gained": 1 / 2,
        "choice 3: offered": 0,
    }
    assert {key: named(table, "player_0")[key] for key in expected} == pytest.approx(expected)
    assert not table.observe("player_1")["action_mask"].any()
    assert not named(table, "player_1")["choice 0: offered"]
    table.step(np.array(2))
    assert named(table, "player_1")["player 1: card wing"] == 1 / 2


@pytest.mark.parametrize("action", [1, -1, 20, None, 0.0, "0", np.array([0, 0])], ids=repr)
def test_a_masked_action_is_refused_and_changes_nothing(action):
    table = env(2, SMALL, ["pick"])
    table.reset(seed=1)
    with pytest.raises(sl.IllegalCommand):
        table.step(action)
    assert table.game.step == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"players": 0}, "players is counted from 1"),
        ({"players": 10**9}, "1,000"),
        ({"players": [sl.Computer("Bot")]}, "no agent"),
        ({"render_mode": "rgb_array"}, "render_mode is"),
        ({"rules": ["pick"], "max_choices": 2}, "larger max_choices"),
    ],
)
def test_an_impossible_environment_is_refused(arguments, complaint):
    with pytest.raises(sl.IllegalCommand, match=complaint):
        play(env(**arguments), seed=1)


def test_a_long_episode_is_truncated():
    table = env(2, "classic", max_steps=5)
    assert play(table, seed=1) == {"player_0": 0, "player_1": 0}
    assert table.game.step == 5


def test_rendering(capsys):
    render_test(lambda render_mode=None: env(2, SMALL, render_mode=render_mode))
    shown, printed = (env(2, SMALL, ["pick"], render_mode=mode) for mode in ("ansi", "human"))
    for table in (shown, printed):
        table.reset(seed=1)
        capsys.readouterr()
        table.step(0)
    assert all(part in shown.render() for part in ("L1^22", "rolled", "is on 1", "[1] Move by"))
    assert capsys.readouterr().out == shown.render() + "\n\n"


def test_without_the_extra_it_says_how_to_get_it():
    program = "import sys; sys.modules['numpy'] = None; import snakeladder.frontends.pettingzoo"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'needs the rl extra: pip install ".[rl]"' in done.stderr.splitlines()[-1]
