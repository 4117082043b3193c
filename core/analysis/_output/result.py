"""What every result of the analysis can do."""

import json
from typing import Any

import attrs


@attrs.frozen(eq=False)
class Result:
    def to_dict(self) -> dict[str, Any]:
        """Plain data, as JSON holds it."""
        return self._plain()

    def _plain(self, *without: str, **instead: object) -> dict[str, Any]:
        fields = attrs.asdict(self, filter=lambda field, _: field.name not in without)
        plain: dict[str, Any] = json.loads(json.dumps(fields | instead))
        return plain
