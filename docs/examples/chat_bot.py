"""A chat bot's back end: a game in each room, kept in SQLite as one row a step.

A step's row holds its events, which are the truth, and the state and luck after them. A command
reads only the last row, so it costs the same however long the game has run.
"""

import json
import sqlite3
from collections.abc import Sequence

import snakeladder as sl

HELP = "Say: new NAME NAME..., roll, choose N, undo or recap."


class Bot:
    """It keeps nothing in memory, so a restart loses nothing."""

    def __init__(self, path: str, rules: tuple[str, ...] = ("bounce", "pick")) -> None:
        self.rules = rules
        self.db = sqlite3.connect(path)
        self.db.execute(
            "CREATE TABLE IF NOT EXISTS steps (room TEXT, step INT, events TEXT, state TEXT,"
            " seed INT, draws INT, PRIMARY KEY (room, step))"
        )

    def hear(self, room: str, speaker: str, message: str) -> str:
        """Act on one message, and return the reply."""
        try:
            with self.db:  # All that a message changes is stored, or none of it.
                return self._obey(room, speaker, message.split())
        except sl.SnakeLadderError as error:
            return f"Sorry: {error}."

    def game(self, room: str) -> sl.Game:
        """The whole game, which only a recap needs."""
        steps = self.db.execute("SELECT events FROM steps WHERE room = ? ORDER BY step", (room,))
        return sl.Game.from_events(row for (events,) in steps for row in json.loads(events))

    def _obey(self, room: str, speaker: str, words: list[str]) -> str:
        match words:
            case ["new", *names]:
                game = sl.Game.new(names, rules=self.rules)
                self.db.execute("DELETE FROM steps WHERE room = ?", (room,))
                self._store(room, 0, game.last_events, game.state, game.luck)
                return _reply(game.narrate(), game.state)
            case ["roll"]:
                return self._play(room, sl.Roll(by=speaker))
            case ["choose", number] if number.isdecimal():
                return self._play(room, sl.Choose(int(number), by=speaker))
            case ["undo"]:
                if not (step := self._last(room)[0]):
                    return "There is nothing to undo."
                self.db.execute("DELETE FROM steps WHERE room = ? AND step = ?", (room, step))
                return _reply([f"Back to step {step - 1}."], self._last(room)[1])
            case ["recap"]:
                steps = range(self._last(room)[0] + 1)
                return " ".join(self.game(room).narrate(steps))
        return HELP

    def _play(self, room: str, command: sl.Command) -> str:
        step, before, luck = self._last(room)
        events = sl.decide(before, command, self.rules, luck)
        state = sl.fold(events, start=before)
        self._store(room, step + 1, events, state, luck.after(events))
        return _reply(sl.narrate(events, before), state)

    def _last(self, room: str) -> tuple[int, sl.State, sl.Luck]:
        query = (
            "SELECT step, state, seed, draws FROM steps WHERE room = ? ORDER BY step DESC LIMIT 1"
        )
        if (row := self.db.execute(query, (room,)).fetchone()) is None:
            raise sl.IllegalCommand("there is no game in this room")
        step, state, seed, draws = row
        return step, sl.from_dict(json.loads(state), sl.State), sl.Luck(seed, draws)

    def _store(
        self, room: str, step: int, events: Sequence[sl.Event], state: sl.State, luck: sl.Luck
    ) -> None:
        texts = json.dumps([sl.to_dict(event) for event in events]), json.dumps(sl.to_dict(state))
        row = (room, step, *texts, luck.seed, luck.draws)
        self.db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", row)


def _reply(sentences: list[str], state: sl.State) -> str:
    choices = [f"[{index}] {choice.label}" for index, choice in enumerate(state.choices)]
    return " ".join([*sentences, *choices])
