"""What the server gives a game's page to draw."""

import json
import re
from importlib import resources

import pytest

import snakeladder as sl
from snakeladder.frontends._shared.view import answers_view, step_view, view_of

BOARD = {"squares": 14, "snakes": [[12, 5]], "ladders": [[3, 8], [4, 9], [6, 10]]}
NEWER_THAN_SAFARI_16 = {
    ".js": r"\(\?<[=!]|\.(toSorted|toReversed|groupBy|withResolvers|randomUUID)\(",
    ".css": r"color-mix\(|light-dark\(|&|@media[^{]*[<>]",
}


@pytest.mark.parametrize("rules", [["pick", "capture"], ["quiz"]])
def test_each_scene_is_the_view_that_a_terminal_has_of_the_save(server, rules):
    hosted = server.new(board=BOARD, rules=[*rules, "overshoot"])
    hosted.finish()
    game = sl.loads(hosted.ask("GET", "/save").text)
    for now in map(game.at, range(game.step + 1)):
        given = hosted.get("/scene", step=now.step, back=1)
        assert given["scene"].items() >= view_of(now).items()
        before = game.at(max(0, now.step - 1)).state
        assert given["frames"][-1] == step_view(now.step, now.last_events, before)
    assert given["scene"]["answers"] == json.loads(json.dumps(answers_view(game.events)))


def test_a_private_qr_code_holds_nothing_but_tokens(server, refusal):
    game = server.new()
    for fragment in ("keys=", "https://example.org", "keys=" + "x" * 601):
        answer = game.ask("POST", "/private-qr", json={"fragment": fragment})
        assert refusal(answer) == (422, "bad-argument")


@pytest.mark.parametrize("package", ["_page", "web"])
def test_no_script_or_style_uses_what_would_stop_safari_16(package):
    for file in (resources.files(f"snakeladder.frontends.{package}") / "static").iterdir():
        if pattern := NEWER_THAN_SAFARI_16.get(file.suffix):
            assert not re.search(pattern, file.read_text("utf-8")), file.name
