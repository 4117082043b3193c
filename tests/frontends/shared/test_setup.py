"""The one shape of a setup, and how its seats and rules are typed."""

import pytest

import snakeladder as sl
from snakeladder.frontends._shared.setup import Setup, read_seat
from snakeladder.frontends._shared.typed_rules import read_rules


@pytest.mark.parametrize(
    ("typed", "computer", "seat"),
    [
        ("Ada", False, ("Ada", None)),
        ("Bot", True, ("Bot", "normal")),
        ("Bot : EASY", False, ("Bot", "easy")),
        ("R2:D2", False, ("R2:D2", None)),
        ("R2:D2:easy", True, ("R2:D2", "easy")),
    ],
)
def test_a_seat_is_read_as_it_is_typed(typed, computer, seat):
    assert read_seat(typed, computer=computer) == sl.Seat(*seat)


def test_a_computer_s_level_must_exist():
    with pytest.raises(sl.RuleError, match="did you mean 'easy'"):
        read_seat("Bot:esay", computer=True)


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        (["Bounce, extra_roll,", "bounce"], {"bounce": {}, "extra-roll": {}}),
        (
            ["mines:Goes=2, squares=13,26,pick"],
            {"mines": {"goes": "2", "squares": "13,26"}, "pick": {}},
        ),
        (["turn-limit,turns=9", "chain:"], {"turn-limit": {"turns": "9"}, "chain": {}}),
    ],
)
def test_a_comma_begins_a_rule_unless_an_option_goes_on(typed, rules):
    assert read_rules(typed) == rules


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("", "unknown rule"),
        ("turn-limit:9", "rule turn-limit: write each option once, as key=value"),
        ("turn-limit:turns=9,turns=8", "write each option once"),
        ("turn-limit:truns=9", "did you mean 'turns'"),
        ("turn-limit:turns=9,turn-limit:turns=8", "named twice"),
        ("turn-limit:turns=1,000", "rule turn-limit: turns must be a whole number"),
    ],
)
def test_a_fault_in_a_list_of_rules_is_named(typed, fault):
    with pytest.raises(sl.RuleError, match=fault):
        Setup(rules=read_rules([typed])).game()
