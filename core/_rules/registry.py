"""The variants and computer players on offer. A game uses only those that it names."""

import functools
import hashlib
import importlib.util
import logging
import os
import sys
from importlib import metadata
from pathlib import Path
from types import ModuleType

import attrs
import pluggy

from .._errors import RuleError
from .._text import escaped, unknown
from ..hooks import PackageHooks, Strategy
from .variants import Variant, describe, is_variant

_GROUP = "snakeladder"


@attrs.define
class Registry:
    """What the installed packages and the loaded files offer, by name."""

    variants: dict[str, Variant] = attrs.Factory(dict)
    computers: dict[str, Strategy | str] = attrs.Factory(dict)
    sources: dict[str, str] = attrs.Factory(dict)
    """The package or file that each name came from."""
    files: list[str] = attrs.Factory(list)
    """The plugins that were loaded by path, which another process must load too."""
    failures: dict[str, str] = attrs.Factory(dict)
    """Why each entry point that could not be loaded failed."""

    def add(self, plugin: ModuleType | type, source: str) -> None:
        """Take in a module's variants and computers, or one variant: all of them or none."""
        computers: dict[str, Strategy | str] = {}
        if isinstance(plugin, type):
            classes = [plugin]
        else:
            package = plugin.__name__ + "."
            classes = [
                value
                for name, value in vars(plugin).items()
                if is_variant(value)
                and not name.startswith("_")
                and (value.__module__ + ".").startswith(package)
            ]
            manager = pluggy.PluginManager(_GROUP)
            manager.add_hookspecs(PackageHooks)
            manager.register(plugin)
            manager.check_pending()
            for offer in manager.hook.computers():
                computers.update(offer)
        variants = {variant.name: variant for variant in map(describe, classes)}
        if not variants and not computers:
            raise RuleError("it has no class with a @hookimpl method, and no computers hook")
        for name in (*variants, *computers):
            if self.sources.get(name, source) != source:
                raise RuleError(f"the name {name} is taken by {self.sources[name]}")
        self.variants.update(variants)
        self.computers.update(computers)
        self.sources.update(dict.fromkeys((*variants, *computers), source))

    def variant(self, name: str) -> Variant:
        if name not in self.variants:
            raise self._lack("rule", name, sorted(self.variants))
        return self.variants[name]

    def computer(self, level: str) -> Strategy:
        if level not in self.computers:
            raise self._lack("computer level", level, sorted(self.computers))
        strategy = self.computers[level]
        if isinstance(strategy, str):
            raise RuleError(f"the computer level {level} is not available: {strategy}")
        return strategy

    def _lack(self, kind: str, name: str, known: list[str]) -> RuleError:
        return RuleError(self.failures.get(name) or unknown(kind, name, known))


@functools.cache
def registry() -> Registry:
    """The one registry. The first call imports every installed plugin."""
    found = Registry()
    # The package's own come first, so that a stranger cannot take one of their names.
    points = [
        (point.dist.name if point.dist else point.module, point)
        for point in metadata.entry_points(group=_GROUP)
    ]
    for package, point in sorted(points, key=lambda p: (p[0] != _GROUP, p[0], p[1].name)):
        try:
            found.add(point.load(), package)
        except (Exception, SystemExit) as error:
            message = _failure(f"{point.name} from {package}", error)
            found.failures[point.name] = message
            logging.getLogger(_GROUP).warning(message)
    return found


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file, and offer its variants and computers as if it were installed."""
    file = Path(path).resolve()
    # The same in every process, so that workers can unpickle the file's variants.
    name = f"snakeladder_plugin_{hashlib.sha256(os.fsencode(file)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None or not file.is_file():
        fault = "is not a Python file" if file.exists() else "does not exist"
        raise RuleError(f"the plugin {escaped(os.fspath(path))} {fault}")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        registry().add(module, str(file))
        registry().files.append(str(file))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise RuleError(_failure(os.fspath(path), error)) from error


def _failure(plugin: str, error: BaseException) -> str:
    kind = "" if isinstance(error, RuleError) else f"{type(error).__name__}: "
    return escaped(f"the plugin {plugin} failed to load: {kind}{error}")
