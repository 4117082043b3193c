"""What the home page is offered, and the setups and files that it sends."""

import base64
import json

import pytest

import snakeladder as sl
from snakeladder.frontends._shared.setup import Setup
from snakeladder.frontends.web import _home, _setups

GAME = """
title = "Orchard"
size = 20
snakes = [[17, 4]]
[[special]]
square = 7
text = "Pick an apple"
[[special]]
square = 9
action = "question"
[[questions]]
question = "Which grows on a tree?"
answer = "{}"
wrong = ["{}"]
[[questions]]
question = "Say the password"
answer = "{}"
"""
ORCHARD = GAME.format("pear", "leek", "quince")
PLAYERS = {"players": ["Ada", "Ben"]}


def file(name, text):
    data = text if isinstance(text, bytes) else text.encode()
    return {"name": name, "data": base64.b64encode(data).decode()}


def game_of(folder=None, **setup):
    return sl.Game.new(**_setups.arguments(PLAYERS | setup, folder))


@pytest.mark.parametrize(
    ("setups", "message"),
    [
        ([{"board": 5}, {"board": 1001}], "a new board here has 10 to 1,000 squares"),
        ([{"dice": "0d6"}, {"dice": "11d6"}, {"dice": "101d6"}], "a game here has 1 to 10 dice"),
        ([{"dice": "1d0"}, {"dice": {"faces": 1001}}], "a die here has 1 to 100 faces"),
        ([{"players": ["x" * 130]}], "100"),
        ([{"rules": ["mines:squares=13, x"]}], "squares must be whole numbers"),
        ([{"questions": file("big.csv", b"x" * (_setups.FILE_BYTES + 1))}], "at most 2 MiB"),
        ([{"preset": {"name": "a.toml", "data": "é"}}], "base64"),
    ],
)
def test_a_refusal_gives_this_server_s_own_range(setups, message):
    for setup in setups:
        with pytest.raises(sl.SnakeLadderError, match=message):
            game_of(**setup)


def test_numbers_may_have_commas_between_them():
    marks = game_of(board={"squares": 30}, rules=["mines:squares=13, 26,goes=2"]).state.marks
    assert [mark.square for mark in marks] == [13, 26]


def test_a_client_cannot_name_a_file_of_the_server_s(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.toml").write_text(ORCHARD)
    (tmp_path / "deck.csv").write_text("Question,Answer\nWho?,Me\n")
    naming = file("sent.toml", 'size = 20\nladders = [[3, 9]]\nquestions = "deck.csv"')
    for setup in ({"preset": "game.toml"}, {"board": "game.toml"}, {"questions": "deck.csv"}):
        with pytest.raises(sl.SnakeLadderError):
            game_of(tmp_path / "games", **setup)
    with pytest.raises(sl.BoardError, match=r"sent\.toml"):
        game_of(preset=naming)
    both = game_of(preset=naming, questions=file("deck.csv", "Question,Answer\nWhy?,So\n"))
    assert sl.Preset("", "", rules=both.rules).questions == (sl.Question("Why?", "So"),)


def test_nothing_offered_previewed_or_printed_of_a_folder_tells_its_answers(tmp_path):
    def shown(*answers):
        (tmp_path / "orchard.toml").write_text(GAME.format(*answers))
        setup = PLAYERS | {"preset": "orchard", "order": "listed"}
        jobs = (_home._preview, _home._print)
        return json.dumps([_home._offer(tmp_path), *(job(setup, tmp_path) for job in jobs)])

    first = shown("pear", "leek", "quince")
    assert all(words in first for words in ("Orchard", "Pick an apple", "Which grows on a tree?"))
    assert shown("leek", "pear", "medlar") == first


def test_the_fault_of_a_file_in_the_folder_is_not_told_to_a_client(tmp_path):
    (tmp_path / "bad.toml").write_text(GAME.format("pear", "pear", "quince"))
    assert "bad" not in [preset["name"] for preset in _home._offer(tmp_path)["presets"]]
    with pytest.raises(sl.SnakeLadderError, match="cannot be played") as refused:
        game_of(tmp_path, preset="bad")
    assert "pear" not in str(refused.value)


def test_whoever_sends_the_questions_can_print_their_answers():
    assert "quince" in _home._print(PLAYERS | {"preset": file("o.toml", ORCHARD)}, None)["html"]


@pytest.mark.parametrize(
    ("rule", "marks", "drawn"),
    [
        ("mines", 0, "The squares marked * will be drawn when the game begins."),
        ("mines:squares=13", 1, ""),
    ],
)
def test_the_preview_is_the_game_or_says_what_will_be_drawn(rule, marks, drawn):
    shown = _home._preview(PLAYERS | {"board": {"squares": 30}, "rules": [rule, "cards"]}, None)
    assert (len(shown["view"]["legend"]), shown["drawn"]) == (marks, drawn)


def test_a_preview_sets_up_the_whole_deck_only_once(monkeypatch):
    decks, new_game = [], Setup.game

    def counting(setup):
        decks.append(len(setup.as_preset().questions))
        return new_game(setup)

    monkeypatch.setattr(Setup, "game", counting)
    _home._preview(PLAYERS | {"preset": file("o.toml", ORCHARD)}, None)
    assert (decks[0], set(decks[1:])) == (2, {1})


def test_the_template_is_a_game_as_it_stands(server):
    sent = file("my-game.xlsx", server.client.get("/api/template").content)
    found = server.client.post("/api/file", json={"preset": sent}).json()
    assert (found["preset"]["title"], found["warnings"]) == ("My game", [])
    assert found["preset"]["contents"].endswith("10 special squares and 3 questions")
    assert server.new(preset=sent).state["board"]["squares"] == 30


def test_a_rule_that_needs_a_file_is_not_offered_as_a_tick():
    offered = {rule["name"] for rule in _home._offer(None)["rules"]}
    assert set(sl.variants()) - offered == {"questions", "specials"}


def test_a_file_that_is_put_in_the_folder_is_offered_and_played_at_once(folder, serve):
    server = serve()
    before = server.client.get("/api/offer").json()["presets"]
    (folder.path / "games").mkdir(parents=True)
    (folder.path / "games/orchard.toml").write_text(ORCHARD)
    *same, added = server.client.get("/api/offer").json()["presets"]
    assert (same, added["title"]) == (before, "Orchard")
    assert server.new(preset="orchard").state["rules"] == ["questions", "specials"]
