"""Taking a seat, leaving it, being away from it, and being told what happened to it."""

LONG = {"board": {"squares": 1000}, "dice": "1d2"}


def told(game):
    """The latest change of any seat."""
    change = (table := game.get("/table"))["changes"][-1]
    assert change["seating"] == table["seating"]
    return change["name"], change["what"], change["by"], change["text"]


def test_a_freed_seat_goes_to_whoever_asks_and_its_old_token_is_void(server, refusal):
    game = server.new(players=["A/da?", "Ben"])
    old = game.tokens["A/da?"]
    with game.stream("/table") as (_, tables):
        assert next(tables)["taken"] == ["A/da?", "Ben"]
        game.ask("DELETE", "/seats", by="host", params={"name": "A/da?"}).raise_for_status()
        assert next(tables)["taken"] == ["Ben"]
    game.sit("A/da?").raise_for_status()
    assert refusal(game.send(old)) == (401, "no-such-token")
    assert game.ask("GET", "/seats/own", by="A/da?").json() == {"name": "A/da?"}


def test_whoever_steps_away_may_come_back_but_not_whoever_the_host_replaces(server, refusal):
    game = server.new()
    game.send("Ben", "Reseat", player="Ben", computer="easy").raise_for_status()
    assert refusal(game.send("Ben")) == (403, "not-yours")
    game.send("Ben", "Reseat", player="Ben").raise_for_status()
    game.send("host", "Reseat", player="Ben", computer="easy").raise_for_status()
    assert refusal(game.send("Ben", "Reseat", player="Ben")) == (401, "no-such-token")
    assert refusal(game.sit("Ben")) == (409, "seat-taken")
    game.send("host", "Reseat", player="Ben").raise_for_status()
    assert game.sit("Ben").is_success


def test_a_claim_whose_answer_was_lost_can_be_sent_again(server, refusal):
    game, token = server.new(sit=False), "t" * 22
    assert game.sit("Ada", token=token).json() == {"token": token}
    table = game.get("/table")
    assert game.sit("Ada", token=token).json() == {"token": token}
    assert game.get("/table") == table
    assert refusal(game.sit("Ada", token="u" * 22)) == (409, "seat-taken")
    for unfit in (token, game.tokens["host"], "short", "é" * 22):
        assert refusal(game.sit("Ben", token=unfit)) == (422, "bad-argument")
    assert game.send(None, headers={"X-Token": token, "Authorization": "Basic eDp5"}).is_success


def test_each_change_of_seat_is_explained(server):
    game = server.new()
    assert told(game) == ("Ben", "taken", "Ben", "Someone has taken Ben's seat.")
    game.reseat("Ben", "Ben", "easy")
    assert told(game) == ("Ben", "computer", "Ben", "Ben handed the seat to the computer.")
    game.reseat("Ben", "Ben")
    assert told(game) == ("Ben", "person", "Ben", "Ben took the seat back from the computer.")
    game.reseat("Ben", "Ben", "easy")
    game.reseat("host", "Ben")
    freed = "The host took Ben's seat from the computer, and freed it."
    assert told(game) == ("Ben", "person", None, freed)
    assert game.get("/table")["taken"] == ["Ada"]
    game.reseat("host", "Ben", "easy")
    assert told(game)[3] == "The host handed Ben's seat to the computer."
    game.ask("DELETE", "/seats?name=Ada", by="Ada")
    assert told(game) == ("Ada", "freed", "Ada", "Ada left the seat.")
    game.sit("Ada")
    game.ask("DELETE", "/seats?name=Ada", by="host")
    assert told(game) == ("Ada", "freed", None, "The host freed Ada's seat.")


def test_any_player_may_hand_over_the_away_seat_that_the_game_waits_for(
    serve, refusal, until, clock
):
    server, other = (serve(before=clock.program, AWAY_SECONDS=60) for _ in range(2))
    game = server.new(players=["Ada", "Ben", "Cleo"], **LONG)
    assert game.at(other).get("/table")["away"] == []
    assert refusal(game.reseat("Ben", "Ada", "easy")) == (403, "not-yours")

    clock.advance(61)
    game.ask("GET", "/seats/own", by="Ben")
    assert game.at(other).get("/table")["away"] == ["Ada", "Cleo"]
    assert refusal(game.reseat("Ben", "Cleo", "easy")) == (403, "not-yours")
    assert refusal(game.reseat("guess", "Ada", "easy")) == (401, "no-such-token")
    game.reseat("Ben", "Ada", "easy").raise_for_status()
    assert told(game)[2:] == ("Ben", "Ben handed Ada's seat to the computer, since Ada was away.")
    until(lambda: game.state["current"] == "Ben")
    game.reseat("Ada", "Ada").raise_for_status()

    with game.stream("/table") as (_, tables):
        assert next(tables)["away"] == ["Cleo"]
        game.ask("GET", "/seats/own", by="Cleo")
        assert next(tables)["away"] == []


def test_nobody_is_away_because_the_server_was(server, serve, query):
    game = server.new()
    query(server.database, "UPDATE seats SET heard = 0 WHERE game = ?", game.id)
    assert game.at(serve("--database", server.database)).get("/table")["away"] == []


def test_one_seat_cannot_use_up_a_game(serve, refusal):
    game = serve(HANDOVERS=2).new()
    assert game.reseat("Ben", "Ben").json() == {"step": 0}
    for level, step in [("easy", 1), ("easy", 1), (None, 2), ("easy", 3), (None, 4), (None, 4)]:
        assert game.reseat("Ben", "Ben", level).json() == {"step": step}
    game.ask("DELETE", "/seats?name=Ben", by="Ben")
    game.sit("Ben")
    assert refusal(game.reseat("Ben", "Ben", "easy")) == (429, "too-fast")
    assert game.reseat("host", "Ben", "easy").json() == {"step": 5}
