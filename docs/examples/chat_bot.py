"""A chat bot's back end: a game in each room, kept in SQLite as one row an event."""

import json
import sqlite3

import snakeladder as sl

HELP = "Say: new NAME NAME..., roll, choose N, undo or recap."


class Bot:
    """It keeps nothing in memory, so a restart loses nothing."""

    def __init__(self, path: str, rules: tuple[str, ...] = ("bounce", "pick")) -> None:
        self.rules = rules
        self.db = sqlite3.connect(path)
        self.db.execute(
            "CREATE TABLE IF NOT EXISTS events (room TEXT, step INT, place INT, row TEXT,"
            " PRIMARY KEY (room, step, place))"
        )

    def hear(self, room: str, speaker: str, message: str) -> str:
        """Act on one message, and return the reply."""
        try:
            with self.db:  # A step's rows are stored together, or not at all.
                return self._obey(room, speaker, message.split())
        except sl.SnakeLadderError as error:
            return f"Sorry: {error}."

    def game(self, room: str) -> sl.Game:
        query = "SELECT row FROM events WHERE room = ? ORDER BY step, place"
        rows = [json.loads(row) for (row,) in self.db.execute(query, (room,))]
        if not rows:
            raise sl.IllegalCommand("there is no game in this room")
        return sl.Game.from_events(map(sl.from_dict, rows))

    def _obey(self, room: str, speaker: str, words: list[str]) -> str:
        match words:
            case ["new", *names]:
                game = sl.Game.new(names, rules=self.rules)
            case ["roll"]:
                game = self.game(room).roll(by=speaker)
            case ["choose", number] if number.isdecimal():
                game = self.game(room).choose(int(number), by=speaker)
            case ["undo"]:
                game = self.game(room).undo()
            case ["recap"]:
                game = self.game(room)
                return " ".join(game.narrate(range(game.step + 1)))
            case _:
                return HELP
        self._store(room, game)
        choices = [f"[{index}] {choice.label}" for index, choice in enumerate(game.state.choices)]
        return " ".join([*game.narrate(), *choices])

    def _store(self, room: str, game: sl.Game) -> None:
        # After a roll or a choice this deletes nothing, and the step is simply appended.
        self.db.execute("DELETE FROM events WHERE room = ? AND step >= ?", (room, game.step))
        self.db.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?)",
            [
                (room, game.step, place, json.dumps(sl.to_dict(event)))
                for place, event in enumerate(game.last_events)
            ],
        )
