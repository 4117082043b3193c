from collections import Counter

import pytest

import snakeladder as sl


def game(level, seed=0, rules=("pick",)):
    return sl.Game.new([sl.Computer("Bot", level), "Ada"], rules=rules, seed=seed, order="listed")


def test_normal_takes_the_best_square():
    assert game("normal").roll(3, 4).play_step().state.players[0].square == 34


def test_easy_picks_evenly_at_random():
    chosen = Counter(
        game("easy", s).roll(1, 2).play_step().last_events[0].index for s in range(300)
    )
    assert sorted(chosen) == [0, 1, 2]
    assert min(chosen.values()) > 75


def test_advance_stops_when_a_person_must_act():
    played = game("easy").advance()
    assert (played.step, played.state.current.name) == (2, "Ada")
    assert played.advance() == played


def test_a_computer_s_whims_do_not_shift_the_dice():
    def faces(level):
        events = game(level, 5).play_out().events
        return [event.faces for event in events if isinstance(event, sl.Rolled)][:6]

    assert faces("easy") == faces("normal")


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
@pytest.mark.parametrize(
    "rules",
    [
        ("pick",),
        ("cards", "three-sixes"),
        ("coop", "entry"),
        ("pick", "levels:count=2", "turn-limit:turns=3"),
    ],
    ids="+".join,
)
def test_a_seeded_game_repeats_exactly_even_across_a_save(level, rules):
    whole = game(level, 3, rules).play_out()
    assert sl.loads(sl.dumps(whole.at(whole.step // 2))).play_out() == whole


def test_an_unknown_level_is_refused():
    with pytest.raises(sl.RuleError, match="did you mean 'expert'"):
        game("exprt")


def test_a_stranger_can_add_a_computer(snakeladder, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import snakeladder as sl\n"
        "@sl.hookimpl\n"
        "def computers():\n"
        "    return {'timid': lambda state, rules: 0, 'wild': lambda state, rules: 99}\n"
    )
    setup = "auto", "--plugin", "mine.py", "--rule", "pick", "--rolls", "1+2", "--computer"
    assert "moved to 2." in snakeladder(*setup, "Bot:timid").stdout
    assert "wild chose 99" in snakeladder(*setup, "Bot:wild", fails=True).stderr
