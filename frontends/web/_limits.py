"""What one server will take on. Each is far above what friends need, and is in the manual."""

from ._errors import RequestError

BODY_BYTES = 64 * 1024
SETUP_BYTES = 8 * 1024**2
"""A setup may carry a game file."""

PLAYERS = 16
SQUARES = 1_000
DICE = 10
FACES = 100
STEPS = 20_000
GAME_BYTES = 32 * 1024**2
HANDOVERS = 100
"""How often players may hand one seat to a computer. Each time takes up one of the game's steps."""

GAMES = 10_000
NEW_GAMES = 300
NEW_GAMES_MINUTES = 10

WATCHERS = 900
WATCHERS_OF_A_GAME = 50
BACKLOG_BYTES = 64 * 1024
"""How much of a log is read for a client before it has taken what was read already."""

AWAY_SECONDS = 60
COMPUTER_PACE_SECONDS = 1.2
"""About as long as the page takes to show a step."""

WAITING_JOBS = 32
SETUP_SECONDS = 10
SCENE_SECONDS = 5
CHANCES_SECONDS = 20
STEP_SECONDS = 30
CHOICE_SECONDS = 60
LOCK_SECONDS = 10
"""How long a request waits while another program has the database locked."""


def at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise RequestError(f"a game here has at most {most:,} {things}", code="too-big")
