"""How the variants and the computer players play, over seeded games."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import snakeladder as sl
from snakeladder.analysis import analyze, simulate


def share(pool, levels, board, rules, games):
    """The first seat's share of the wins. The roll-off puts it first as often as any other."""
    seats = [sl.Computer(name, level) for name, level in zip("ABCD", levels, strict=False)]
    found = simulate(sl.Game.new(seats, board, rules, seed=1), games, executor=pool)
    return f"{found.win_share[0]:.1%} +/- {found.margin:.1%}"


def decisions(rule):
    spans = []
    for seed in range(10):
        game = sl.Game.new(
            [sl.Computer(name, "expert") for name in "AB"], "classic", [rule], seed=seed
        )
        while not game.state.over:
            began, choosing = time.perf_counter(), game.state.choices
            game = game.play_step()
            spans += [1000 * (time.perf_counter() - began)] if choosing else []
    first, *rest = spans
    print(
        f"{rule}: first {first:.0f} ms, then {statistics.median(rest):.1f}, at most {max(rest):.0f}"
    )


def main():
    print("The expert's decisions on classic")
    for rule in ("pick", "cards", "coop"):
        decisions(rule)

    print("Mean rolls of one pawn, by level")
    for board in ("starter", "hundred", "classic"):
        events = sl.Game.new(["A"], board, ["levels"], seed=1).play_out().events
        boards = [event.board for event in events if isinstance(event, sl.Started | sl.LevelBegan)]
        print(board, [round(analyze(sl.Game.new(["A"], each)).mean_rolls) for each in boards])

    with ProcessPoolExecutor() as pool:
        print("The expert's wins on classic")
        for rule in ("pick", "cards"):
            for rival in ("normal", "easy"):
                print(rule, rival, share(pool, ["expert", rival], "classic", [rule], 10_000))
        print("Co-op games won by easy, normal and expert teams")
        for board in ("starter", "hundred", "classic"):
            for size in (2, 4):
                turns = sl.Game.new(list("ABCD"[:size]), board, ["coop"]).state.turn_limit
                teams = [[level] * size for level in ("easy", "normal", "expert")]
                print(board, size, turns, [share(pool, t, board, ["coop"], 2000) for t in teams])


if __name__ == "__main__":
    main()
