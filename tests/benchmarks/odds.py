"""How long people wait for the analysis, in CPU seconds, once it has been imported."""

import time

import snakeladder as sl
from snakeladder.analysis import advise, analyze, hints, review, simulate, win_chances


def seconds(job, *arguments, **options):
    began = time.process_time()
    job(*arguments, **options)
    return f"{time.process_time() - began:8.2f}"


def played(preset, players):
    """Each call has players of its own, so that it starts with nothing worked out."""
    return sl.Game.new(players, preset.board, preset.rules, preset.dice, seed=1).play_out()


def early(game):
    """The first choice after a few steps, or else just the position then."""
    positions = map(game.at, range(5, game.step))
    return next((position for position in positions if position.state.choices), game.at(5))


def main():
    print(f"{'':12}  advise   quick   first   again   hints  review")
    for name, preset in sl.presets().items():
        advised, asked = (early(played(preset, list(names))) for names in ("AB", "CD"))
        times = [seconds(advise, advised), seconds(win_chances, asked, quick=True)]
        times += [seconds(job, asked) for job in (win_chances, win_chances, hints)]
        print(f"{name:12}", *times, seconds(review, played(preset, ["E", "F"])), sep="", flush=True)
    print("Two players on classic")
    for rules in ([], ["pick"], ["capture"], ["coop"], ["cards"]):
        game = sl.Game.new(["A", "B"], "classic", rules, seed=1, order="listed")
        print(seconds(analyze, game), "analyze", *rules, flush=True)
    print(seconds(simulate, game.rematch(rules=[]), 1_000_000), "simulate a million games")


if __name__ == "__main__":
    main()
