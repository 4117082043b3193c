"""Seeded house rules for a small board, made of every hook, every effect and every kind of read.

A rule is a few clauses, each "in this hook, when this holds, do that".
"""

import random

import attrs
from helpers import rule

import snakeladder as sl

BOARD = sl.Board(7, snakes={6: 2}, ladders={3: 5})
NAME = "house"


def rival(state, name):
    return state.player(state.names[(state.names.index(name) + 1) % len(state.names)])


def sent(player, target):
    return [sl.Sent(player.name, player.square, target)] if player.square not in (target, 7) else []


def count(state, player=None):
    return state.recall(NAME, "n", player)


# Each takes the state, a player's name, and a square that the seed chose.
OWN_READS = {
    "square": lambda s, p, n: s.player(p).square == n,
    "half": lambda s, p, n: s.player(p).square % 2 == n % 2,
    "faces": lambda s, p, n: sum(s.faces) % 2 == n % 2,
    "note": lambda s, p, n: count(s, p) == n % 2,
    "cards": lambda s, p, n: not s.player(p).cards,
    "name": lambda s, p, n: p == "A" and s.player(p).square >= n,
}
READS = {
    **OWN_READS,
    "rival": lambda s, p, n: rival(s, p).square <= n,
    "identity": lambda s, p, n: all(o is s.player(p) or o.square != n for o in s.players),
    "shared note": lambda s, p, n: count(s) == n % 2,
    "marks": lambda s, p, n: not s.marks,
    "badges": lambda s, p, n: not s.badges,
    "home": lambda s, p, n: not s.home,
    "order": lambda s, p, n: s.order[0] == p,
    "next": lambda s, p, n: s.up_next is None or s.up_next.square <= n,
    "board": lambda s, p, n: 3 in s.board.ladders,
}
TIMED_READS = {
    "turn": lambda s, p, n: s.turn == 2,
    "turns left": lambda s, p, n: s.turns_left == 1,
    "score": lambda s, p, n: s.player(p).score > n,
}


def cards(way):
    return lambda s, p, n: [way(p, "ace") if s.player(p).cards else sl.Dealt(p, "ace")]


def lend_or_repay(state, player, points):
    """Scores stay within bounds, so that the whole game has an end to its states."""
    owed = state.recall(NAME, "owed", player)
    note = sl.Noted(key="owed", value=0 if owed else points, player=player)
    return [sl.Scored(player, -owed or points), note]


def rebuilt(state, player, n):
    return [sl.Rebuilt(attrs.evolve(state.board, ladders={2 + n % 2: 5}))]


def dropped(player):
    """Onto the snake, from which the pawn cannot be dropped again."""
    return [*sent(player, 6), sl.Landed(player.name)] if player.square in (4, 5) else []


def released(state, player, n):
    once = sl.Noted(key="released", value=1, player=player)
    fresh = player in state.home and not state.recall(NAME, "released", player)
    return [once, sl.Released(player), sl.Sent(player, 7, n)] if fresh else []


OWN_EFFECTS = {
    "send": lambda s, p, n: sent(s.player(p), n),
    "note": lambda s, p, n: [sl.Noted(key="n", value=1 - count(s, p), player=p)],
    "note for a go": lambda s, p, n: [sl.Noted(key="n", value=1, player=p, scope="go")],
    "play": cards(sl.Played),
    "discard": cards(sl.Discarded),
    "gamble": lambda s, p, n: [sl.Chance([(1, sent(s.player(p), n)), (2, [])])],
    "score": lend_or_repay,
    "land": lambda s, p, n: dropped(s.player(p)),
    "push": lambda s, p, n: [sl.Pushed(p, n % 2 * 4 - 1)] if s.player(p).square == 4 else [],
    "recast": lambda s, p, n: [sl.Recast(s.roller.name, 1 + n % 2)] if s.turn else [],
    "release": released,
    "mark": lambda s, p, n: [sl.Marked(2, "x" if s.player(p).square % 2 else "")],
    "badge": lambda s, p, n: [sl.Badged("A", "hot" if s.player(p).square % 2 else "")],
}
EFFECTS = {
    **OWN_EFFECTS,
    "send a rival": lambda s, p, n: sent(rival(s, p), n),
    "land a rival": lambda s, p, n: dropped(rival(s, p)),
    "share a note": lambda s, p, n: [sl.Noted(key="n", value=1 - count(s))],
    "curse": lambda s, p, n: [sl.Noted(key="n", value=1, player=rival(s, p).name)],
    "rebuild": rebuilt,
    "reorder": lambda s, p, n: [sl.Ordered(s.names[::-1])],
    "team": lambda s, p, n: [sl.Teamed(s.names[:2] if len(s.names) > 2 else ())],
    "title": lambda s, p, n: [sl.Titled("A title")],
    "value": lambda s, p, n: [sl.SquaresValued(n % 2)],
}


def clauses(when, do, n):
    """By hook: a function that applies this test and this effect there."""

    def me(state):
        return state.roller.name

    def chooser(state, player):
        return rival(state, player).name if n > 3 else None

    def effects(state, player):
        return (do(state, player) or None) if when(state, player) else None

    def by_roller(answer):
        return lambda self, state: answer(state) if when(state, me(state)) else None

    def of_moves(answer):
        return lambda self, state, moves: (
            answer(state, moves) if moves and when(state, me(state)) else None
        )

    def travel(self, state, move):
        name, origin = move.player, move.origin
        if move.target > 7 and when(state, name):
            return [sl.Moved(name, origin, 7, move.pips), sl.Bounced(name, 7, 14 - move.target)]
        return None

    def land(self, state, player):
        square = state.player(player).square
        return [sl.Sent(player, 4, 1)] if square == 4 and when(state, player) else None

    def on_landing(self, state, player):
        events = effects(state, player)
        return events and [sl.Choice("Do it", events, "rest", by=chooser(state, player))]

    def react(self, state, event):
        return effects(state, event.player) if isinstance(event, sl.Slid | sl.Climbed) else None

    def miss_go(self, state):
        if state.recall(NAME, "missed", me(state)) or not when(state, me(state)):
            return None
        missed = [sl.Noted(key="missed", value=1, player=me(state))]
        instead = sl.Choice("Do it", [*missed, *do(state, me(state))], "land")
        if n == 4:
            return [sl.Choice("Play a 2", [*missed, sl.Recast(me(state), 2)], "move")]
        return [instead, sl.Choice("Play", missed, "roll")] if n % 2 else missed

    def roll_again(state):
        if state.faces != (1,) or state.recall(NAME, "again"):
            return None
        again = [sl.Noted(key="again", value=1, scope="go")]
        return [sl.Choice("Twist", again, "roll"), sl.Choice("Stick")] if n % 2 else again

    def before_play(self, state):
        for name in state.names:
            if not state.recall(NAME, "ready", name):
                ready = sl.Noted(key="ready", value=1, player=name, scope="level")
                events = [ready, *do(state, name)]
                return [sl.Choice("Do it", events, by=name), sl.Choice("Don't", ready, by=name)]
        return None

    def before_roll(state):
        events = do(state, me(state))
        if n == 3:
            return [sl.Choice("Play a 2", [*events, sl.Recast(me(state), 2)], "move")]
        return [sl.Choice("Do it", events, "roll" if n % 2 else "pass")]

    def after_move(self, state, player):
        events = effects(state, player)
        if not events or n not in (3, 4):
            return events
        by = chooser(state, player)
        return [sl.Choice("Do it", events, by=by), sl.Choice("Don't", by=by)]

    def after_level(self, state):
        again = sl.Choice("Again", sl.LevelBegan(sl.Board(7)), automatic=True)
        return [again] if state.level == 1 and when(state, me(state)) else None

    return {
        "refuse": lambda self, state: "there are too many" if len(state.names) > 9 else None,
        "begin_level": lambda self, state: do(state, "A"),
        "before_play": before_play,
        "miss_go": miss_go,
        "before_roll": by_roller(before_roll),
        "dice": by_roller(lambda s: sl.Dice(1, 3, (1, 2, n))),
        "widen_moves": of_moves(lambda s, moves: [*moves, attrs.evolve(moves[0], pips=1)]),
        "add_moves": of_moves(
            lambda s, moves: [
                *moves,
                sl.Move(rival(s, me(s)).name, rival(s, me(s)).square, moves[0].pips),
            ]
        ),
        "restrict_moves": lambda self, state, moves, destination: (
            [m for m in moves if destination(m) != n] if when(state, me(state)) else None
        ),
        "replace_moves": of_moves(
            lambda s, moves: (
                [sl.Move(me(s), s.roller.square, 0, do(s, me(s)))] if s.faces == (2,) else None
            )
        ),
        "travel": travel,
        "land": land,
        "land_again": lambda self, state, player: when(state, player),
        "on_landing": on_landing,
        "after_move": after_move,
        "react": react,
        "permit": lambda self, state, event: not when(state, me(state)),
        "level_finished": lambda self, state: (
            len(state.home) >= min(2, len(state.names)) if n % 2 else state.roller.square > 4
        ),
        "roll_again": by_roller(roll_again),
        "after_turn": lambda self, state: effects(state, me(state)),
        "next_player": by_roller(
            lambda s: None if s.home else min(s.players, key=lambda p: (p.square + n) % 3).name
        ),
        "decide_level": lambda self, state, standings: (
            standings[-1:] if n % 2 or when(state, standings[0]) else standings[:2]
        ),
        "after_level": after_level,
        "decide_game": by_roller(lambda s: [name for name in s.names if name not in s.results[0]]),
        "progress": lambda self, state, player: -state.player(player).square,
    }


HOOKS = list(clauses(None, None, 0))
CASES = range(3 * len(HOOKS))
"""Seeds that differ by the number of these have the same first hook, and the same part featured."""
FEATURED = [*(f"reads {read}" for read in READS | TIMED_READS), *(f"does {e}" for e in EFFECTS)]


def generated(seed):
    """The arguments of `Game.new`, and the hooks, reads and effects that its rule is made of."""
    draw = random.Random(seed)
    kind, _, featured = dict(enumerate(FEATURED)).get(seed % len(CASES), "").partition(" ")
    alone = draw.random() < 0.6 and featured in {"", *OWN_READS, *OWN_EFFECTS} - {*TIMED_READS}
    timed = draw.random() < 0.25 or featured in TIMED_READS
    reads = (OWN_READS if alone else READS) | (TIMED_READS if timed and not alone else {})
    effects = OWN_EFFECTS if alone else EFFECTS
    hooks, parts = {}, set()
    for hook in [HOOKS[seed % len(HOOKS)], *draw.sample(["after_move", draw.choice(HOOKS)], 2)]:
        read, effect = draw.choice(list(reads)), draw.choice(list(effects))
        if hook == "after_move":
            read, effect = {"reads": (featured, effect), "does": (read, featured)}.get(
                kind, (read, effect)
            )
        n, m = draw.randint(1, 5), draw.randint(1, 5)
        found = clauses(
            lambda s, p, test=reads[read], n=n: test(s, p, n),
            lambda s, p, do=effects[effect], m=m: do(s, p, m),
            n,
        )
        if hook not in hooks:
            hooks[hook] = found[hook]
            parts |= {hook, f"reads {read}", f"does {effect}"}
    rules = [
        rule(NAME, **hooks),
        *["turn-limit:turns=3"] * timed,
        *["capture"] * ("permit" in hooks),
    ]
    players = list("ABC"[: draw.choice([1, 2, 2, 2, 3] if alone and not timed else [1, 2, 2, 2])])
    return {"players": players, "board": BOARD, "rules": rules, "dice": "1d2"}, parts
