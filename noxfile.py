"""`nox` runs every check. `nox -s benchmark` measures; `nox -s oldest` tries the lower bounds."""

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.sessions = ["lint", "types", "docs", "tests"]

PROJECT = nox.project.load_toml("pyproject.toml")
EXTRAS = PROJECT["project"]["optional-dependencies"]


def _install(session: nox.Session, group: str, *pins: str) -> None:
    """Install the package for real: an editable install hides missing files, and its types."""
    tools = nox.project.dependency_groups(PROJECT, group)
    fresh = ["--reinstall-package=snakeladder"] if session.venv_backend == "uv" else []
    session.install(f".[{','.join(EXTRAS)}]", *tools, *pins, *fresh)
    # uv compiles nothing, so without this cache each process that we start would compile SciPy.
    session.env["PYTHONDONTWRITEBYTECODE"] = ""


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code."""
    session.install(*nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")


@nox.session
def types(session: nox.Session) -> None:
    """Run `mypy --strict` on the source."""
    _install(session, "types")
    session.run("mypy", "--strict", "-p", "snakeladder")


@nox.session
def tests(session: nox.Session) -> None:
    """Test the installed package."""
    _install(session, "test")
    session.run("pytest", "-n", "auto", "--dist", "worksteal", *session.posargs)


@nox.session
def quick(session: nox.Session) -> None:
    """Test the core and the plugins, leaving out the analysis and whatever else is slow."""
    _install(session, "test")
    parts = ["tests/core", "tests/plugins", "tests/releases", "tests/test_architecture.py"]
    session.run(
        "pytest",
        "-n",
        "auto",
        "-m",
        "not slow",
        "--ignore",
        "tests/core/analysis",
        *parts,
        *session.posargs,
    )


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual as a site. A broken link is a failure."""
    _install(session, "docs")
    session.run("sphinx-build", "--fail-on-warning", "--fresh-env", "-q", "docs", "build/manual")


@nox.session
def oldest(session: nox.Session) -> None:
    """Test with every dependency at its lower bound. Needs Python 3.11 or 3.12."""
    bounds = PROJECT["project"]["dependencies"] + [b for extra in EXTRAS.values() for b in extra]
    _install(session, "test", *(bound.partition(",")[0].replace(">=", "==") for bound in bounds))
    # The oldest Matplotlib calls pyparsing by names that it has since deprecated.
    quiet = "-Wignore::pyparsing.PyparsingDeprecationWarning"
    session.run("pytest", "-n", "auto", quiet, *session.posargs)


@nox.session
def benchmark(session: nox.Session) -> None:
    """Measure the figures in the docs: all of them, or those of the scripts named."""
    _install(session, "benchmark")
    scripts = "library history new_game saves odds margins design play redraw online"
    for script in session.posargs or scripts.split():
        session.run("python", f"tests/benchmarks/{script}.py")
