"""Store what users of the installed release might have stored, in a folder named for it.

Run it once for each release, with that release and its extras installed. The files are never
changed again.
"""

import contextlib
import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

import snakeladder as sl
from snakeladder import analysis, storage

HERE = Path(__file__).parent
BOARD = sl.Board(24, {13: 2, 21: 9, 23: 15}, {3: 11, 9: 18}, name="Pinned", columns=6)
SEATS = ["Åsa", sl.Computer("Bot", "easy"), "さくら", sl.Computer("Dev")]
COMMAND = sys.executable, "-m", "snakeladder"
SETTINGS = {
    "format": 1,
    "theme": "night",
    "animation": False,
    "chances": False,
    "plan": {
        "seats": [{"name": "Åsa", "computer": None}, {"name": "Bot", "computer": "easy"}],
        "board": "80",
        "snakes": 6,
        "ladders": 5,
        "dice": "2d6",
        "rules": {"bounce": {}, "mines": {"squares": "13+26", "goes": "2"}},
    },
    "begun": True,
}


def write_json(path, value):
    path.write_text(json.dumps(value, indent=2) + "\n")


def showing(rule, *others):
    """Of some seeded games, the one in which this rule does most in the fewest steps."""

    def merit(game):
        caused = {type(event) for event in game.events if event.rule == rule.partition(":")[0]}
        return len(caused), -game.step

    games = (sl.Game.new(SEATS, BOARD, [rule, *others], seed=n).play_out() for n in range(100))
    return max(games, key=merit)


def in_mid_choice(game, rule):
    """At a choice that this rule has a part in, if there is one, and else at any."""
    choosing = [game.at(step) for step in range(game.step) if game.at(step).state.choices]
    return max(choosing, key=lambda at: any(c.events[-1].rule == rule for c in at.state.choices))


def pin_saves(folder, rules):
    endings = []
    for rule in rules:
        name = rule.partition(":")[0]
        sl.save(showing(rule), folder / f"{name}.finished.jsonl")
        whole = showing(rule, "pick")
        sl.save(in_mid_choice(whole, name), folder / f"{name}.choosing.jsonl")
        story = whole.narrate(range(whole.step + 1))
        ending = {"state": sl.to_dict(whole.state), "story": story}
        endings.append(f"{json.dumps(name)}: {json.dumps(ending)}")
    (folder / "endings.json").write_text("{\n" + ",\n".join(endings) + "\n}\n")
    game = sl.Game.new(SEATS[:2], BOARD, seed=1, order="listed").roll(2).reseat("Åsa", "normal")
    sl.save(game.play_out(), folder / "reseated.jsonl")
    for suffix in ("toml", "json", "yaml", "csv"):
        sl.save_board(BOARD, folder / f"board.{suffix}")


def pin_pickles(folder):
    rules = ["teams", "cards", "mines", "safe", "levels:count=2"]
    game = sl.Game.new(SEATS, BOARD, rules, seed=1).play_out()
    sl.save(game, folder / "pickled.jsonl")
    (folder / "game.pickle").write_bytes(pickle.dumps(in_mid_choice(game, "cards")))

    plain = sl.Game.new(["Ada", "Ben"], BOARD, seed=1).play_out()
    picking = sl.Game.new(["Ada", "Ben"], BOARD, ["pick"], seed=1).roll(1, 2)
    stranger = type("Stranger", (), {"name": "stranger"})
    values = {
        "missing rule": sl.loads(sl.dumps(sl.Game.new(["Ada"], BOARD, [stranger], seed=1).roll())),
        "state": plain.state,
        "board": BOARD,
        "dice": sl.Dice(2, 3, (1, 2, 3)),
        "computer": SEATS[1],
        "teamed": sl.Teamed(),
        "move": sl.Move("Ada", 1, 2),
        "chance": sl.Chance([(1, sl.Noted("Boo."))]),
        "error": sl.SaveError("damaged"),
        "odds": analysis.analyze(plain),
        "chances": analysis.win_chances(plain.at(1)),
        "review": analysis.review(plain),
        "simulation": analysis.simulate(plain, 10),
        "follower": sl.Game.from_events(plain.feed()),
        "choosing": picking.state,
        "rules": game.rules,
        "setup": game.setup,
        "luck": plain.luck,
        "commands": (sl.Roll(3, "Ada"), sl.Choose(1), sl.Reseat("Ada", "easy")),
        "preset": sl.presets()["together"],
        "option": sl.variants()["turn-limit"].options["turns"],
        "tallies": storage.tallies(plain),
        "saved": storage.Saved(Path("game.jsonl"), 0.0, plain.setup, plain.step, plain.state),
        "hints": analysis.hints(picking.state, picking.rules),
        "chain": analysis.chain(plain),
        "review with choices": analysis.review(picking.choose(0).play_out()),
    }
    (folder / "values.pickle").write_bytes(pickle.dumps(values, protocol=0))


@contextlib.contextmanager
def serving(database, stop):
    command = *COMMAND, "serve", "--database", database, "--port", "0"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=site, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(stop)


def host(client, steps, **setup):
    """Seat Ada and Ben in a new game, and play up to so many steps."""
    setup |= {"players": ["Ada", "Ben"], "order": "listed"}
    made = client.post("/api/games", json=setup).json()
    path, tokens = f"/api/games/{made['id']}", {"host": made["host_token"]}
    for name in setup["players"]:
        tokens[name] = client.post(f"{path}/seats", json={"name": name}).json()["token"]
    while (now := client.get(path).json())["step"] < steps and not now["state"]["over"]:
        command = {"type": "Choose", "index": 0} if now["state"]["choices"] else {"type": "Roll"}
        bearer = {"Authorization": f"Bearer {tokens[now['state']['current']]}"}
        body = {"step": now["step"], "command": command}
        client.post(f"{path}/commands", json=body, headers=bearer).raise_for_status()
    return {"id": made["id"], "step": now["step"], "tokens": tokens}


def pin_database(folder, stop, scratch):
    """A server's files as that signal leaves them, and a seat that `join` took there."""
    folder.mkdir()
    with serving(scratch / "online.sqlite3", stop) as client:
        games = {
            "under way": host(client, 23, board="classic", rules=["pick", "quiz", "mines"]),
            "finished": host(client, 1000, board=12, rules=["overshoot"]),
        }
        over = games["finished"]
        bearer = {"Authorization": f"Bearer {over['tokens']['host']}"}
        rematch = client.post(f"/api/games/{over['id']}/rematch", json={}, headers=bearer).json()
        games["rematch"] = over | {"id": rematch["id"], "step": 0}
        setup = {"players": ["Åsa", "Ben"], "order": "listed"}
        made = client.post("/api/games", json=setup).json()
        subprocess.run(
            [*COMMAND, "join", made["link"], "--seat", "Åsa", "--plain"],
            input=b"",
            env=os.environ | {"SNAKELADDER_HOME": str(scratch / "home")},
            timeout=60,
        )
        games["joined"] = {"id": made["id"], "step": 0, "tokens": {"host": made["host_token"]}}
        for game in games.values():
            game["state"] = client.get(f"/api/games/{game['id']}").json()["state"]
    write_json(folder / "games.json", games)
    shutil.copytree(scratch / "home" / "seats", folder / "seats")
    for file in (*scratch.glob("*.sqlite3"), *scratch.glob("*-wal")):
        shutil.copyfile(file, folder / file.name)


def pin(folder):
    folder.mkdir()
    sl.load_plugin(HERE / "every_event.py")
    older = {path.name.partition(".")[0] for path in HERE.glob("*/*.finished.jsonl")}
    pin_saves(folder, [name for name in sl.variants() if name not in older])
    pin_pickles(folder)
    write_json(folder / "settings.json", SETTINGS)
    for name, stop in (("stopped", signal.SIGINT), ("killed", signal.SIGKILL)):
        with tempfile.TemporaryDirectory() as scratch:
            pin_database(folder / name, stop, Path(scratch))


if __name__ == "__main__":
    pin(HERE / sl.__version__)
