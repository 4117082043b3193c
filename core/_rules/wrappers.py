"""pluggy's wrappers, for an engine that hears its rules one at a time.

A wrapper is shown what every rule answers to the present state. Each answer that it leaves alone
is then asked for again, in its turn. So a wrapper that changes nothing, changes nothing.
"""

import functools
from typing import Any, Self

import pluggy

from .._errors import RuleError
from .answerers import STAGES, Answerer, Arguments, Hook, picking, settled


class Wrapped(tuple[Answerer, ...]):
    """A hook's wrappers and then its plain answerers. `heard` says whom the engine is to ask."""

    plain: Hook
    _wrappers: pluggy.HookCaller

    @classmethod
    def around(cls, plain: Hook, outermost: Answerer, wrappers: pluggy.HookCaller) -> Self:
        hook = cls((outermost, *plain))
        hook.plain, hook._wrappers = plain, wrappers
        return hook

    def heard(self, arguments: Arguments) -> Hook:
        spec = self._wrappers.spec
        assert spec is not None
        given: dict[int, Answerer] = {}
        answers: list[Any] = []
        faults: list[RuleError] = []

        def ask(answerer: Answerer | None = None) -> Any:
            try:
                answer = answerer.answer(arguments) if answerer else self._one_answer(arguments)
            except RuleError as fault:
                faults.append(fault)
                raise
            if answer is not None:
                answers.append(answer)
                given.update({id(answer): answerer} if answerer else {})
            return answer

        single = spec.opts.get("firstresult")
        # pluggy calls the last first.
        inner = [ask] if single else [functools.partial(ask, a) for a in reversed(self.plain)]
        try:
            result = self._wrappers.call_extra(
                inner, dict(zip(spec.argnames, arguments, strict=True))
            )
            results = ([] if result is None else [result]) if single else list(result or ())
        except Exception as error:
            if error in faults:
                return self.plain  # In its turn, the rule may have what it needs.
            raise self[0].failure(error) from error
        if results == answers:
            return self.plain
        changed = [given.get(id(answer)) or self._saying(answer) for answer in results]
        silent = [] if single or faults else [a for a in self.plain if a not in given.values()]
        return (*changed, *silent)

    def _one_answer(self, arguments: Arguments) -> Any:
        if self[0].hook not in STAGES:
            found = ((answerer, answerer.answer(arguments)) for answerer in self.plain)
            return settled(pair for pair in found if pair[1] is not None)[0]
        state, moves, destination = arguments
        for stage in self.plain:
            answer = stage.answer((state, moves, destination))
            moves = moves if answer is None else answer
        return moves

    def _saying(self, answer: Any) -> Answerer:
        return Answerer(self[0].rule, self[0].hook, lambda: answer, picking([]))
