"""Store what users of the installed release might have stored, in a folder named for it.

Run it once for each release, with that release installed. The files are never changed again.
"""

import json
import pickle
import sys
from pathlib import Path

import snakeladder as sl
from snakeladder import analysis

BOARD = sl.Board(24, {13: 2, 21: 9, 23: 15}, {3: 11, 9: 18}, name="Pinned")
SEATS = ["Åsa", sl.Computer("Bot", "easy")]
VARIANTS = [
    *("bounce", "capture", "cards:reach=9", "chain", "coop", "entry:face=2", "extra-roll"),
    *("levels:count=2", "loser", "overshoot", "pick", "points:snake=-7"),
    *("three-sixes:penalty=restart", "turn-limit:turns=3"),
]


def caused_by(game, rule):
    return sum(event.rule == rule for event in game.events)


def showing(rule, *others):
    """Of some seeded games, the one in which this rule does most in the fewest steps."""
    games = (sl.Game.new(SEATS, BOARD, [rule, *others], seed=n).play_out() for n in range(300))
    return max(games, key=lambda g: (min(2, caused_by(g, rule.partition(":")[0])), -g.step))


def in_mid_choice(game):
    return next(game.at(step) for step in range(game.step) if game.at(step).state.choices)


def pin(folder):
    folder.mkdir()
    endings = {}
    for rule in VARIANTS:
        name = rule.partition(":")[0]
        sl.save(showing(rule), folder / f"{name}.finished.jsonl")
        whole = showing(rule, "pick")
        sl.save(in_mid_choice(whole), folder / f"{name}.choosing.jsonl")
        endings[name] = {
            "state": sl.to_dict(whole.state),
            "story": whole.narrate(range(whole.step + 1)),
        }
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(end)}" for name, end in endings.items())
    (folder / "endings.json").write_text(f"{{\n{lines}\n}}\n")

    game = sl.Game.new(SEATS, BOARD, ["coop", "cards", "levels:count=2"], seed=1).play_out()
    sl.save(game, folder / "pickled.jsonl")
    (folder / "game.pickle").write_bytes(pickle.dumps(in_mid_choice(game)))

    plain = sl.Game.new(["Ada", "Ben"], BOARD, seed=1).play_out()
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
    }
    (folder / "values.pickle").write_bytes(pickle.dumps(values, protocol=0))


if __name__ == "__main__":
    pin(Path(__file__).parent / sys.argv[1])
