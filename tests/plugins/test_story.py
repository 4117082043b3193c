"""The tale that `levels` tells."""

import pytest

import snakeladder as sl
from snakeladder.plugins._story import chapter


def played(*rules, seed=1):
    return sl.Game.new(["Ada", "Ben"], sl.Board(10), rules, seed=seed).play_out()


def endings(game):
    return [e.story.endswith("The end.") for e in game.events if isinstance(e, sl.Titled)]


def test_the_story_has_its_own_ending_at_each_count():
    games = [played(f"levels:count={count}") for count in range(1, 11)]
    for count, game in enumerate(games, 1):
        assert endings(game) == [False] * count + [True]
        assert game.state.story in " ".join(game.narrate())
    assert len({game.state.story for game in games}) == len(games)


@pytest.mark.parametrize("rules", [["levels"], ["levels", "coop:turns=1"], ["levels", "loser"]])
def test_stopping_or_losing_ends_it_too_and_the_save_verifies(rules):
    game = sl.loads(sl.dumps(played(*rules)))
    game.verify()
    assert endings(game) == [False] * game.state.level + [True]


def test_no_two_levels_have_one_title_or_one_text():
    chapters = [chapter(level) for level in range(1, 101)]
    assert len({c.title for c in chapters}) == len({c.story for c in chapters}) == 100


def test_a_game_that_ends_two_levels_each_has_an_ending():
    games = (played("levels:count=4", seed=seed) for seed in range(50))
    game = next(game for game in games if game.state.results.count(("Ada",)) == 2)
    assert game.state.story == f"{chapter(4).ending} The end."
