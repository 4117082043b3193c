"""How often the computer players win, over seeded games."""

from concurrent.futures import ProcessPoolExecutor

import snakeladder as sl
from snakeladder.analysis import simulate


def won(pool, levels, board, rules, games):
    """The first seat's share of the wins. The roll-off puts it first as often as any other."""
    seats = list(map(sl.Computer, "ABCD", levels))
    return simulate(sl.Game.new(seats, board, rules, seed=1), games, executor=pool).win_share[0]


def main():
    with ProcessPoolExecutor() as pool:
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
