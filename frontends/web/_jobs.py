"""The runner of jobs as the server uses it: from the event loop, and with a limit to its queue."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

import snakeladder as sl

from .._shared.jobs import JobError, JobRunner
from ._errors import RequestError

_Result = TypeVar("_Result")


class JobQueue:
    """`doing` says what its jobs are for, as in "setting up this game".

    A job is ended after `seconds`, and is refused if `room` others are running or waiting.
    """

    def __init__(
        self, doing: str, *, workers: int, seconds: float, room: int = sys.maxsize
    ) -> None:
        self._doing, self._seconds, self._room = doing, seconds, room
        self._runner = JobRunner(workers, seconds=seconds)
        self._closed = False

    async def run(self, job: Callable[[], _Result]) -> _Result:
        if self._closed or not self._room:
            raise busy()
        self._room -= 1
        try:
            return await asyncio.wrap_future(self._runner.submit(job))
        except JobError as error:
            slow = f"{self._doing} takes more than {self._seconds:g} seconds"
            fault = slow if error.code == "too-slow" else f"{self._doing} failed: {error}"
            raise RequestError(fault, code="too-big") from None
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
            raise RequestError("the server is stopping", code="busy") from None
        except OSError as error:  # A worker could not be started.
            raise RequestError(f"the server cannot do this now: {error}", code="busy") from None
        except sl.SnakeLadderError:
            raise
        except (Exception, SystemExit) as error:
            raise sl.RuleError(f"{self._doing} went wrong: {error!r}") from error
        finally:
            self._room += 1

    def close(self) -> None:
        """End the workers. Whoever waits for one is told that the server is stopping."""
        self._closed = True
        self._runner.shutdown()


def busy() -> RequestError:
    return RequestError("the server is busy: try again in a moment", code="busy")
