"""How the variants and the computer players play, over seeded games."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import snakeladder as sl
from snakeladder.analysis import analyze, simulate


def won(pool, levels, board, rules, games):
    """The first seat's share of the wins. The roll-off puts it first as often as any other."""
    seats = list(map(sl.Computer, "ABCD", levels))
    return simulate(sl.Game.new(seats, board, rules, seed=1), games, executor=pool).win_share[0]


def edge(pool, rule, seats, games=400):
    """How many more of 100 games the first seat wins as `expert` than as `normal`.

    Its partners play as it does. `pick` gives every variant choices to make.
    """
    rules = sorted({"pick", "handicap:starts=1+20" if rule == "handicap" else rule})
    if rule == "coop":
        rules = ["coop:turns=7", "pick"]  # The usual limit is no test with `pick`.
    try:
        opening = sl.Game.new(list("ABCD"[:seats]), "classic", rules).state
    except sl.RuleError:
        return "-"
    rivals = [rival.name for rival in opening.rivals("A")]
    levels = ["normal" if name in rivals else "expert" for name in opening.names]
    expert, normal = (won(pool, x, "classic", rules, games) for x in (levels, ["normal"] * seats))
    return f"{100 * (expert - normal):+.0f}"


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
        print("The expert's edge over normal on classic with pick, for two, three and four seats")
        for rule in sl.variants():
            print(rule, [edge(pool, rule, seats) for seats in (2, 3, 4)], flush=True)
        print("The expert's wins on classic")
        for rule in ("pick", "cards"):
            for rival in ("normal", "easy"):
                print(rule, rival, f"{won(pool, ['expert', rival], 'classic', [rule], 5000):.1%}")
        print("Co-op games won by easy, normal and expert teams")
        together = sl.presets()["together"]
        setups = [(board, ["coop"]) for board in ("starter", "hundred", "classic")]
        for board, rules in [*setups, (together.board, together.rules)]:
            for size in (2, 4):
                turns = sl.Game.new(list("ABCD"[:size]), board, rules).state.turn_limit
                teams = [[level] * size for level in ("easy", "normal", "expert")]
                shares = [f"{won(pool, team, board, rules, 2000):.0%}" for team in teams]
                print(board, size, turns, shares, flush=True)


if __name__ == "__main__":
    main()
