"""Keep released pickles opening. A pickle names each class by the module that defined it then."""

import importlib
import sys

_MOVED = {
    "_board": "_model.board",
    "_computers": "_decider.computers",
    "_dice": "_model.dice",
    "_events": "_model.events",
    "_proposals": "_model.proposals",
    "_rulebook": "_rules.rulebook",
    "_state": "_model.state",
}


def keep_old_module_names() -> None:
    for old, new in _MOVED.items():
        sys.modules[f"{__package__}.{old}"] = importlib.import_module(f".{new}", __package__)
