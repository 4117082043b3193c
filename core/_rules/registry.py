"""What the installed packages and the loaded files offer. A game uses only what it names."""

import copyreg
import functools
import hashlib
import importlib.util
import logging
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs
import pluggy

from .._errors import BoardError, RuleError
from .._model.board import NAMED, Board
from .._model.events import RuleUsed
from .._model.preset import Preset
from .._text import escaped, is_plain, safe_repr
from ..hooks import PackageHooks, Rule, Strategy
from .catalog import Catalog
from .variants import OWN_PACKAGE, Variant, as_saved, describe, is_built_in, is_variant


@attrs.define(eq=False)
class Registry:
    """All that is on offer, by name."""

    variants: dict[str, Variant] = attrs.Factory(dict)
    """A user's variant takes the place of a built-in one of its name."""
    known: list[Variant] = attrs.Factory(list)
    """Also those that only saves still need: earlier versions, and replaced built-in ones."""
    computers: dict[str, Strategy] = attrs.Factory(dict)
    unavailable: dict[str, str] = attrs.Factory(dict)
    """Why each computer level that is known cannot be used."""
    boards: dict[str, Board] = attrs.Factory(lambda: {name: Board.named(name) for name in NAMED})
    presets: dict[str, Preset] = attrs.Factory(dict)
    files: list[str] = attrs.Factory(list)
    """The plugins that were loaded by path, which another process must load too."""
    failures: dict[str, str] = attrs.Factory(dict)
    """Why each entry point that could not be loaded failed."""
    _owners: dict[tuple[str, str], str] = attrs.Factory(
        lambda: {("boards", name): OWN_PACKAGE for name in NAMED}
    )

    def add(self, plugin: ModuleType | type, source: str) -> None:
        """Take in all that a module offers, or one variant: all of it or none."""
        found = [attrs.evolve(describe(cls), package=source) for cls in _classes(plugin)]
        found.sort(key=lambda variant: variant.version)
        offers = _offers(plugin)
        if not found and not any(offers.values()):
            raise RuleError("it has no class with a @hookimpl method, and no hook of a package")
        offers["variants"] = {v.name: v for v in found if not is_built_in(v)}
        names = [(kind, name) for kind, offer in offers.items() for name in offer]
        for kind, name in names:
            if (owner := self._owners.get((kind, name), source)) != source:
                raise RuleError(f"the name {name} is taken by {owner}")
        self._owners.update(dict.fromkeys(names, source))
        self.variants.update({v.name: v for v in found})
        self.known += found
        self.presets.update(offers["presets"])
        for name, board in offers["boards"].items():
            self.boards[name] = attrs.evolve(board, name=board.name or name)
        for level, offer in offers["computers"].items():
            if isinstance(offer, str):
                self.unavailable[level] = f"the computer level {level} is not available: {offer}"
            else:
                self.computers[level] = offer


def _classes(plugin: ModuleType | type) -> list[type]:
    if isinstance(plugin, type):
        return [plugin]
    return [
        value
        for name, value in vars(plugin).items()
        if not name.startswith("_")
        and isinstance(value, type)
        and f"{value.__module__}.".startswith(f"{plugin.__name__}.")
        and is_variant(value)
    ]


_KINDS: Mapping[str, type] = {"computers": object, "boards": Board, "presets": Preset}


def _offers(plugin: ModuleType | type) -> dict[str, dict[str, Any]]:
    """What each hook of a package answers."""
    manager = pluggy.PluginManager(OWN_PACKAGE)
    manager.add_hookspecs(PackageHooks)
    if not isinstance(plugin, type):
        manager.register(plugin)
        manager.check_pending()
    offers: dict[str, dict[str, Any]] = {}
    for hook, kind in _KINDS.items():
        answers = getattr(manager.hook, hook)()
        offers[hook] = {name: item for answer in answers for name, item in dict(answer).items()}
        for name, item in offers[hook].items():
            if not (is_plain(name) and isinstance(item, kind)):
                pair = f"{safe_repr(name)} to {safe_repr(item)}"
                raise RuleError(f"{hook}() must map each name to a {kind.__name__}, not {pair}")
    return offers


@functools.cache
def registry() -> Registry:
    """The one registry. The first call imports every installed plugin."""
    from importlib import metadata  # It is slow to import, and a plain game needs no plugin.

    found = Registry()
    # The package's own come first: a stranger's variants win over them, but nothing else does.
    points = [
        (point.dist.name if point.dist else point.module, point)
        for point in metadata.entry_points(group=OWN_PACKAGE)
    ]
    for package, point in sorted(points, key=lambda p: (p[0] != OWN_PACKAGE, p[0], p[1].name)):
        try:
            found.add(point.load(), package)
        except (Exception, SystemExit) as error:
            message = _failure(f"{point.name} from {package}", error)
            found.failures[point.name] = message
            logging.getLogger(OWN_PACKAGE).warning(message)
    return found


def variants() -> Catalog[Variant]:
    """The variants on offer, in order of name."""
    found = registry()
    # A built-in variant must not silently stand in for a user's own that failed to load.
    offer = {
        name: variant
        for name, variant in sorted(found.variants.items())
        if not (is_built_in(variant) and name in found.failures)
    }
    return Catalog(offer, found.failures, "rule", RuleError)


def computers() -> Catalog[Strategy]:
    """The strategy of each computer level on offer."""
    found = registry()
    return Catalog(found.computers, found.failures | found.unavailable, "computer level", RuleError)


def boards() -> Catalog[Board]:
    """The named boards on offer, the package's own first."""
    return Catalog(registry().boards, {}, "board", BoardError)


def board_named(name: str) -> Board:
    """Any board on offer. One of the package's own is found without loading a plugin."""
    return Board.named(name) if name in NAMED else boards()[boards().find(name)]


def presets() -> Catalog[Preset]:
    """The ready-made setups on offer."""
    return Catalog(registry().presets, {}, "preset", RuleError)


def installed(name: str) -> list[Variant]:
    """The variants that a save may mean by this name."""
    return [variant for variant in reversed(registry().known) if variant.name == name]


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file, and offer its variants, computers and boards as if it were installed.

    A game that uses one of its variants can be pickled, and loads the file where it is unpickled.
    """
    found = Path(path).resolve()
    file = str(found)
    name = f"snakeladder_plugin_{hashlib.sha256(os.fsencode(file)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None or not found.is_file():
        fault = "is not a Python file" if found.exists() else "does not exist"
        raise RuleError(f"the plugin {escaped(os.fspath(path))} {fault}", code="unavailable")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        registry().add(module, file)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise RuleError(_failure(os.fspath(path), error)) from error
    registry().files.append(file)
    for cls in _classes(module):
        copyreg.pickle(cls, lambda rule: (_from_file, (file, as_saved(rule)[1])))


def plugin_files() -> tuple[str, ...]:
    """The files that `load_plugin` has run, for a worker process to load in its turn."""
    return tuple(dict.fromkeys(registry().files))


def require_files(files: Iterable[str]) -> None:
    """Load those of another process's plugins that this one lacks."""
    for file in files:
        if file not in registry().files:
            load_plugin(file)


def _from_file(file: str, used: RuleUsed) -> Rule:
    if all(map(is_built_in, installed(used.name))):
        require_files([file])
    found = installed(used.name)
    return next((v for v in found if v.version == used.version), found[0]).build(dict(used.options))


def _failure(plugin: str, error: BaseException) -> str:
    kind = "" if isinstance(error, RuleError) else f"{type(error).__name__}: "
    return escaped(f"the plugin {plugin} failed to load: {kind}{error}")
