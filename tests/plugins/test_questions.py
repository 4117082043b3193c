import json

import pytest

import snakeladder as sl
from snakeladder.plugins.questions import Questions
from snakeladder.plugins.specials import Specials
from snakeladder.testing import check_variant, given

BOARD = sl.Board(30, snakes={17: 4}, ladders={7: 22})
PICK = sl.Question("Which is a bird?", "wren", ("newt", "vole"))
OPEN = sl.Question("What is a young swan?", "a cygnet")
PROMPT = sl.Question("Hop on one foot.")
SQUARES = Specials((sl.Special(12, action="question"), sl.Special(22, action="question")))
WORDS = Specials((sl.Special(12, "Hop."),))


def asked(question, ask, start, *others, **options):
    """Ada has rolled a 2 from that square."""
    rule = Questions((question,), ask)
    return given(rule, *others, pawns={"Ada": start, "Ben": 1}, board=BOARD, **options).when_rolled(
        2
    )


def square(scenario):
    return scenario.state.player("Ada").square


def deck(size):
    return tuple(sl.Question(f"Q{number:04}?", "yes", ("no",)) for number in range(size))


def endless(questions, player="Ada", seed=0):
    return sl.Game.new([player], sl.Board(5000), [Questions(questions, "every-go")], seed=seed)


@pytest.mark.parametrize(
    ("ask", "start", "others", "right", "wrong"),
    [
        (None, 5, (), 22, 7),
        ("ladders", 5, (), 22, 7),
        ("snakes", 15, (), 17, 4),
        ("every-go", 15, (), 4, 15),
        (None, 10, (SQUARES,), 12, 10),
        ("squares", 5, (SQUARES,), 22, 5),
    ],
)
def test_what_an_answer_leads_to(ask, start, others, right, wrong):
    picking = asked(PICK, ask, start, *others)
    assert picking.state.prompt == PICK.text
    assert {choice.label for choice in picking.state.choices} == {"wren", "newt", "vole"}
    speaking = asked(OPEN, ask, start, *others)
    marking = speaking.when_chosen("said")
    assert "cygnet" not in json.dumps([sl.to_dict(speaking.state), speaking.game.feed()])
    assert "cygnet" in marking.state.prompt
    endings = {
        right: [picking.when_chosen("wren"), marking.when_chosen("right")],
        wrong: [picking.when_chosen("newt"), marking.when_chosen("wrong"), speaking.when_chosen(1)],
    }
    endings[right] += map(asked(PROMPT, ask, start, *others).when_chosen, (0, 1))
    for end, scenarios in endings.items():
        assert {(square(s), s.state.roller.name, s.state.phase) for s in scenarios} == {
            (end, "Ben", "roll")
        }


@pytest.mark.parametrize("ask", [None, "squares", "snakes"])
def test_a_question_square_is_place_enough_to_ask(ask):
    game = sl.Game.new(["Ada"], sl.Board(30), [Questions((PICK,), ask), SQUARES])
    assert game.roll(6).roll(5).state.prompt == PICK.text


@pytest.mark.parametrize("last", ["All of the above", "none of these."])
def test_an_answer_about_the_others_comes_last_whether_or_not_it_is_right(last):
    for text in "ABCDEF":
        right, wrong = sl.Question(text, last, ("x", "y")), sl.Question(text, "x", (last, "y"))
        assert (right.answers, right.answers[-1]) == (wrong.answers, last)


def test_the_right_answer_is_told_afterwards():
    lines = asked(PICK, None, 5).when_chosen("vole").game.narrate()
    assert lines == ["Which is a bird?", "Ada is wrong. The answer: wren", "Ada stays on 7."]


def test_a_shield_waits_for_a_wrong_answer():
    bitten = asked(PICK, "snakes", 15, "cards", cards={"Ada": ["shield"]})
    assert len(bitten.state.choices) == 3
    assert square(bitten.when_chosen("newt").when_chosen("Shield")) == 17


def test_each_roll_of_a_go_and_each_link_of_a_chain_has_its_question():
    twice = given(Questions((PICK,), "every-go"), "extra-roll", board=sl.Board(30)).when_rolled(6)
    assert twice.when_chosen("wren").when_rolled(1).state.prompt
    linked = sl.Board(30, ladders={3: 9, 9: 20})
    first = given(Questions((PICK,)), "chain", board=linked).when_rolled(2).when_chosen("wren")
    assert (square(first), square(first.when_chosen("wren"))) == (9, 20)


@pytest.mark.parametrize("ask", ["ladders", "snakes", "every-go", "squares"])
@pytest.mark.parametrize("others", [(), ("pick", "cards")])
def test_nothing_differs_with_the_right_answer_until_it_is_given(ask, others):
    def seen(answer):
        wrong = [other for other in PICK.answers if other != answer]
        rules = [Questions((sl.Question(PICK.text, answer, wrong),), ask), SQUARES, *others]
        for seed in range(100):
            game = sl.Game.new(["Ada", "Ben"], BOARD, rules, seed=seed)
            while not (game.state.over or game.state.prompt):
                game = game.choose(0) if game.state.choices else game.roll()
            if game.state.prompt:
                return [sl.to_dict(game.state), game.feed()]
        raise AssertionError("no question was asked")

    assert seen("wren") == seen("newt") == seen("vole")


@pytest.mark.parametrize("size", [1, 2, 6, 12, 25])
def test_no_question_repeats_until_all_are_used(size):
    orders = set()
    for seed in range(4):
        game, prompts = endless(deck(size), seed=seed), []
        for _ in range(2 * size):
            prompts.append((game := game.roll()).state.prompt)
            game = game.choose(0)
        assert len(set(prompts[:size])) == len(set(prompts[size:])) == size
        orders.add(tuple(prompts))
    assert size < 6 or len(orders) > 1


def test_a_large_deck_makes_no_step_larger():
    def size(questions):
        game = endless(deck(questions)).roll().choose(0).roll()
        return len(json.dumps([sl.to_dict(game.state), game.feed()]))

    assert size(2000) == pytest.approx(size(20), abs=10)


@pytest.mark.parametrize(("level", "tenths"), [("easy", 5), ("normal", 7), ("expert", 9)])
def test_a_computer_is_right_at_its_rate_also_in_a_seat_that_it_takes_over(level, tenths):
    def rate(game, command):
        ways = sl.outcomes(game.state, command, game.rules)
        return sum(p for p, events in ways if any(isinstance(e, sl.Moved) for e in events))

    assert 10 * rate(endless((PICK,), sl.Computer("Bot", level)), sl.Roll(1)) == tenths
    handed = endless((PICK,)).roll(1).reseat("Ada", level)
    assert {10 * rate(handed, sl.Choose(index)) for index in range(3)} == {tenths}


def test_a_deck_of_prompts_says_nothing_of_right_answers():
    rule = Questions((sl.Question("Name a fruit."),), ask="every-go")
    assert sl.Game.new(["Ada"], rules=[rule]).instructions.endswith(
        "Questions: After each roll, take a prompt, and go on when you are done."
    )


def test_a_save_needs_no_file_to_play_on():
    game = endless((PICK, OPEN)).roll()
    assert sl.loads(sl.dumps(game)).choose(0) == game.choose(0)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (["questions"], "it has no questions"),
        ([Questions((PICK,), "squares")], "no question squares"),
        ([Questions((PICK,), "squares"), WORDS], "rule questions .* no question squares"),
        ([Questions((PICK,)), WORDS], "no ladders"),
        ([Questions((PICK,)), SQUARES, "teams"], "rule teams cannot"),
        ([Questions((PICK,))], "no ladders"),
        ([Questions((PICK,), "every-go"), "quiz"], "questions and quiz cannot"),
    ],
)
def test_refusals(rules, reason):
    with pytest.raises(sl.RuleError, match=reason):
        sl.Game.new(["Ada"], sl.Board(30), rules)


@pytest.mark.parametrize("ask", ["ladders", "snakes", "every-go"])
def test_it_keeps_the_contract_beside_every_variant(ask):
    check_variant(Questions((PICK, OPEN, PROMPT), ask), games=1, board=BOARD)


@pytest.mark.parametrize("other", sorted(set(sl.variants()) - {"questions", "specials"}))
def test_question_squares_are_played_beside_every_variant_or_refused_by_name(other):
    rules = [Questions((PICK, OPEN, PROMPT)), SQUARES, other]
    try:
        game = sl.Game.new(["Ada", "Ben", sl.Computer("C"), "Dev"], BOARD, rules, seed=1)
    except sl.RuleError as error:
        assert other in str(error)
        assert other in ("quiz", "levels")
    else:
        game.play_out().verify()
