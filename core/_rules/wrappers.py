"""pluggy's wrappers, for an engine that asks its rules one at a time.

A wrapper is shown what every rule answers to the present state. Each answer that it leaves alone
is then asked for again, in its turn. So a wrapper that changes nothing has no effect on the game.
"""

import functools
from collections.abc import Sequence
from typing import Any

import attrs

from .._errors import RuleError
from .bound_hook import Arguments, BoundHook, selector
from .combining import one_answer, pipeline
from .hook_table import Hook


def apply_wrappers(hook: Hook[Any], arguments: Arguments) -> Sequence[BoundHook]:
    """The implementations to call, with the wrappers' answers standing in where they differ."""
    assert hook.wrappers
    outermost, caller = hook.wrappers
    assert caller.spec
    given_by: dict[int, BoundHook] = {}
    answers: list[Any] = []
    faults: list[RuleError] = []

    def ask(bound: BoundHook | None = None) -> Any:
        try:
            answer = bound.call(arguments) if bound else _combined(hook, arguments)
        except RuleError as fault:
            faults.append(fault)
            raise
        if answer is not None:
            answers.append(answer)
            given_by.update({id(answer): bound} if bound else {})
        return answer

    single = caller.spec.opts["firstresult"]
    # pluggy calls the last first.
    inner = [ask] if single else [functools.partial(ask, bound) for bound in reversed(hook.plain)]
    try:
        result = caller.call_extra(inner, dict(zip(caller.spec.argnames, arguments, strict=True)))
        results = ([] if result is None else [result]) if single else list(result or ())
    except Exception as error:
        if error in faults:
            return hook.plain  # In its turn, the rule may have what it needs.
        raise outermost.failure(error) from error
    if results == answers:
        return hook.plain
    changed = [given_by.get(id(answer)) or _answering(outermost, answer) for answer in results]
    silent = [] if single or faults else [b for b in hook.plain if b not in given_by.values()]
    return (*changed, *silent)


def _combined(hook: Hook[Any], arguments: Arguments) -> Any:
    """What a wrapper's `yield` gives, where a hook has a single result."""
    if hook.combine is not pipeline:
        found = ((bound, bound.call(arguments)) for bound in hook.plain)
        return one_answer(pair for pair in found if pair[1] is not None)[0]
    state, moves, destination = arguments
    for bound in hook.plain:
        answer = bound.call((state, moves, destination))
        moves = moves if answer is None else answer
    return moves


def _answering(wrapper: BoundHook, answer: Any) -> BoundHook:
    return attrs.evolve(wrapper, function=lambda: answer, select=selector([]), rank=0)
