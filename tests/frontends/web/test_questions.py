"""Games whose rules hold a deck of questions, which clients must not be able to read."""

import base64
import json
import shutil

import snakeladder as sl
from snakeladder.frontends.web import _app

ANSWERS = "north", "south", "west"


def host(server, size=20, right="north", **setup):
    wrong = ",".join(answer for answer in ANSWERS if answer != right)
    rows = (f"Which way from post {number:04}?,{right},{wrong}" for number in range(size))
    deck = "\n".join(["Question,Answer,Wrong 1,Wrong 2", *rows])
    upload = {"name": "deck.csv", "data": base64.b64encode(deck.encode()).decode()}
    return server.new(questions=upload, rules=["questions:ask=every-go", "overshoot"], **setup)


def all_that_can_be_fetched(game):
    """Every route that reads a game, with each token, and the refusals of bad commands."""
    prefix, same_host = "GET /api/games/{game}", {"Host": "localhost"}
    paths = [route.removeprefix(prefix) for route in _app.ROUTES if route.startswith(prefix)]
    paths += ["/chances?quick=1", "/scene?back=9", "/scene?step=0"]
    seen = {
        (path, holder): game.ask("GET", path, by=holder, headers=same_host)
        for path in paths
        for holder in (None, "Ada", "host")
    }
    seen["bad choice"] = game.send("Ada", "Choose", index=9)
    seen["out of turn"] = game.send("Ben", "Choose", index=0)
    seen["rematch"] = game.ask("POST", "/rematch", by="host")
    found = {key: (answer.status_code, answer.text) for key, answer in seen.items()}
    with game.stream() as (_, messages):
        return found | {"stream": [next(messages) for _ in range(game.step + 1)]}


def test_nothing_tells_which_answer_is_right_until_one_is_given(serve, tmp_path, query):
    """Two servers hold the same game, with the same seed, and only the right answers differ."""
    server = serve()
    game, other = (host(server, right=right, board={"squares": 12}) for right in ANSWERS[:2])
    copy = shutil.copy(server.database, tmp_path / "copy")
    opening = "SELECT events FROM openings WHERE game = ?"
    ours, theirs = (json.loads(query(copy, opening, each.id)[0][0]) for each in (game, other))
    assert ours[0]["rules"] != theirs[0]["rules"]
    ours[0]["rules"] = theirs[0]["rules"]
    query(copy, "UPDATE openings SET events = ? WHERE game = ?", json.dumps(ours), game.id)
    twin = game.at(serve("--database", copy))
    public = [each.get("/events")["events"][0] for each in (game, other)]
    assert public[0] == public[1]

    assert game.get("/chances")["chances"] is None
    assert all_that_can_be_fetched(game) == all_that_can_be_fetched(twin)
    game.play(), twin.play()
    labels = [choice["label"] for choice in game.state["choices"]]
    assert sorted(labels) == sorted(ANSWERS)
    assert all_that_can_be_fetched(game) == all_that_can_be_fetched(twin)

    for each in (game, twin):
        each.send("Ada", "Choose", index=labels.index("north")).raise_for_status()
    assert game.state["players"][0]["square"] > twin.state["players"][0]["square"]


def answer_right_to_the_end(game):
    while not (state := game.state)["over"]:
        if labels := [choice["label"] for choice in state["choices"]]:
            game.send(state["current"], "Choose", index=labels.index("north")).raise_for_status()
        else:
            game.play()


def test_a_large_deck_survives_a_restart_and_a_rematch_and_makes_no_step_larger(serve, query):
    server = serve()
    small, game = (host(server, size, board={"squares": 12}) for size in (20, 2000))
    small.play(), game.play()
    sizes = "SELECT sum(length(events) + length(state)) FROM steps WHERE game = ?"
    few, many = (query(server.database, sizes, each.id)[0][0] for each in (small, game))
    assert abs(many - few) < 20

    server.kill()
    server.start()
    answer_right_to_the_end(game)
    rematch = game.at(id=game.ask("POST", "/rematch", by="Ben").json()["id"])
    answer_right_to_the_end(rematch)

    whole = sl.loads(rematch.ask("GET", "/save", by="host").text)
    whole.verify()
    assert len(sl.Preset("", "", rules=whole.rules).questions) == 2000
    guest_s = rematch.ask("GET", "/save", by="Ben").text
    assert sl.loads(guest_s).state == whole.state
    assert "Which way" not in guest_s.splitlines()[0]
