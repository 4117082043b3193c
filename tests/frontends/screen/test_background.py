"""Slow work is done in another process wherever it can be."""

import os
import threading

from snakeladder.frontends._screen.background.worker import Worker, in_process


def test_a_job_runs_in_another_process_unless_it_cannot_be_sent():
    def where(_):
        return os.getpid()

    assert in_process(where, "this can be sent") != os.getpid()
    assert in_process(where, threading.Lock()) == os.getpid()


def test_a_worker_skips_all_but_the_latest_game(race):
    release, seen = threading.Event(), []
    worker = Worker(lambda game: release.wait() and (seen.append(game.step) or game.step))
    games = [race(), race(3), race(3, 1)]
    assert [worker.poll(game) for game in games] == [None] * 3
    release.set()
    while (answer := worker.poll(games[-1])) is None:
        release.wait()
    assert (answer, seen) == (2, [0, 2])
