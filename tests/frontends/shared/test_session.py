"""Nothing is lost, and a game counts once."""

import contextlib
import errno
import io
import os
import shlex
import shutil
from pathlib import Path

import pytest

import snakeladder as sl
from snakeladder import frontends
from snakeladder.frontends._shared.session import Session
from snakeladder.frontends._shared.sitting import NotSaved, leave_all
from snakeladder.storage import Autosave


def played(session, *faces):
    with contextlib.closing(session):
        for face in faces:
            session.go_to(session.game.roll(face))
    return session.path


def winners(folder):
    return [career.name for career in folder.careers() for _ in range(career.wins)]


def test_two_games_from_one_seed_are_two_games(folder, race):
    for _ in range(2):
        played(Session.begin(folder, race(), Path("game.jsonl")), 3, 1, 6)
    assert winners(folder) == ["Ada", "Ada"]


def test_a_game_that_is_undone_and_finished_again_counts_once(folder, race):
    path = played(Session.begin(folder, race()), 3, 3, 6)
    session = Session.resume(folder, sl.load(path), path)
    session.undo()
    played(session, 1, 6)
    assert winners(folder) == ["Ben"]


def test_playing_on_from_a_replay_does_not_change_the_result(folder, race):
    path = played(Session.begin(folder, race()), 3, 3, 6)
    other = played(Session.branch(folder, sl.load(path).at(2), path), 1, 6)
    assert (sl.load(path), sl.load(other)) == (race(3, 3, 6), race(3, 3, 1, 6))
    assert winners(folder) == ["Ada"]


@pytest.mark.parametrize("name", ["elsewhere.jsonl", "in the folder"])
def test_a_copy_that_is_finished_too_counts_once(folder, race, name):
    session = Session.begin(folder, race(3))
    session.save_copy(copy := session.file_named(name))
    played(session, 1, 6)
    assert folder.unfinished() is None
    played(Session.resume(folder, sl.load(copy), copy), 2, 6)
    assert sl.load(copy) == race(3, 2, 6)
    assert winners(folder) == ["Ada"]


def test_resuming_a_file_again_and_again_keeps_one_autosave(folder, race):
    sl.save(race(), file := Path("game.jsonl"))
    for face in (3, 1, 6):
        played(Session.resume(folder, sl.load(file), file), face)
    assert [saved.step for saved in folder.saves()] == [3]


def test_a_file_that_the_menu_has_played_past_says_where_the_rest_is(folder, race):
    file = played(Session.begin(folder, race(), Path("game.jsonl")), 3)
    assert Session.resume(folder, sl.load(file), file).notices == []
    autosave = folder.unfinished().path
    played(Session.resume(folder, sl.load(autosave), autosave), 1, 1)
    session = Session.resume(folder, sl.load(file), file)
    assert session.notices == [f"This game was played further in {autosave}."]
    assert (session.game, sl.load(autosave)) == (race(3), race(3, 1, 1))


def test_a_save_dropped_into_the_folder_counts_once_however_often_it_is_copied(folder, race):
    folder.path.mkdir(exist_ok=True)
    sl.save(race(3, 1, 6), folder.path / "one.jsonl")
    shutil.copy(folder.path / "one.jsonl", folder.path / "two.jsonl")
    assert winners(folder) == ["Ada"]


@pytest.mark.parametrize("file", [None, Path("game.jsonl")])
def test_two_programs_on_one_save_never_mix_their_steps(folder, race, file):
    first = Session.begin(folder, race(3), file)
    second = Session.resume(folder, sl.load(first.path), first.path)
    paths = played(first, 1, 6), played(second, 2, 6)
    assert [sl.load(path) for path in paths] == [race(3, 1, 6), race(3, 2, 6)]
    assert f"This game goes on in {paths[0]}." in first.notices
    assert winners(folder) == ["Ada"]


@pytest.mark.parametrize("at_the_menu", [False, True])
@pytest.mark.parametrize("file", [None, Path("game.jsonl")])
def test_steps_that_another_program_undid_are_kept_on_quitting(folder, race, file, at_the_menu):
    first = Session.begin(folder, race(3, 1, 2), file)
    if at_the_menu:
        first.close()
    second = Session.resume(folder, sl.load(first.path), first.path)
    second.undo()
    second.leave()
    farewell = first.leave()
    assert "Another program has changed" in farewell
    assert f"The game is saved in {first.path}." in farewell
    assert (sl.load(first.path), sl.load(second.path)) == (race(3, 1, 2), race(3, 1))


@pytest.mark.parametrize(
    "notice",
    [Session.leave, lambda s: s.save_copy(Path("./game.jsonl")), lambda s: s.go_to(s.game)],
)
def test_deleted_files_are_written_again(folder, race, notice):
    session = Session.begin(folder, race(3), file := Path("game.jsonl"))
    file.unlink()
    shutil.rmtree(folder.path)
    notice(session)
    assert (sl.load(file), folder.unfinished().step, session.notices) == (race(3), 1, [])


def test_saving_over_one_s_own_file_asks_once_another_program_has_changed_it(folder, race):
    session = Session.begin(folder, race(3), file := Path("game.jsonl"))
    assert not session.would_overwrite(file)
    sl.save(race(2), file)
    assert session.would_overwrite(file)
    session.save_copy(file)
    assert sl.load(file) == race(3)


@pytest.fixture
def full_disk(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextlib.contextmanager
    def for_a_while():
        with monkeypatch.context() as patch:
            patch.setattr(Autosave, "_append", full)
            patch.setattr(Autosave, "_replace", full)
            yield

    return for_a_while


def test_a_full_disk_is_told_of_once_and_the_save_catches_up(folder, race, full_disk):
    session = Session.begin(folder, race())
    with full_disk():
        session.go_to(session.game.roll(3))
        session.go_to(session.game.roll(1))
        with pytest.raises(NotSaved, match="could not be saved"):
            session.leave()
    [notice] = session.notices
    assert "No space left" in notice
    assert sl.load(session.path) == race()
    assert sl.load(played(session, 1)) == race(3, 1, 1)
    assert session.saved


def test_leaving_with_steps_unsaved_is_a_failure_unless_they_are_saved_elsewhere(
    run, race, full_disk, monkeypatch
):
    sl.save(race(), "game.jsonl")
    with full_disk():
        assert isinstance(run("resume", "game.jsonl", typed=["3"], status=1).exception, NotSaved)
        assert isinstance(run(typed=["new", "", "", "", "q", "q"], status=1).exception, NotSaved)
        told = run("resume", "game.jsonl", typed=["3", "save copy.jsonl"]).stderr
        assert told.endswith("Go on with: snakeladder resume copy.jsonl\n")
        monkeypatch.setattr("sys.stdin", io.StringIO("3\n"))
        assert frontends.play(race()) == race(3)


def test_the_command_that_is_given_on_leaving_opens_that_game(folder, race):
    first = Session.begin(folder, race(3))
    played(Session.begin(folder, race(1)), 2)
    *_, command, path = shlex.split(first.leave(), posix=os.name != "nt")
    assert (command, sl.load(path)) == ("resume", race(3))


def test_quitting_tries_a_last_write(folder, race, full_disk):
    session = Session.begin(folder, race())
    with full_disk():
        session.go_to(session.game.roll(3))
    assert f"The game is saved in {session.path}." in session.leave()
    assert sl.load(session.path) == race(3)


def test_a_program_that_could_not_write_at_first_never_replaces_later_steps(
    folder, race, full_disk
):
    first = Session.begin(folder, race(3))
    with full_disk():
        second = Session.resume(folder, sl.load(first.path), first.path)
    paths = played(first, 1, 1), played(second, 2)
    assert [sl.load(path) for path in paths] == [race(3, 1, 1), race(3, 2)]


def test_steps_unsaved_before_a_rematch_are_a_failure_too(run, folder, race, monkeypatch):
    sl.save(race(3, 1), "game.jsonl")
    write = Autosave.write

    def write_all_but_an_ending(autosave, game):
        if game.state.over:
            raise sl.SaveError("no space left", code="cannot-write")
        write(autosave, game)

    monkeypatch.setattr(Autosave, "write", write_all_but_an_ending)
    error = run("resume", "game.jsonl", typed=["6", "rematch", "quit"], status=1).exception
    assert isinstance(error, NotSaved)
    assert "in an earlier game, the last steps could not be saved" in str(error)
    assert f"The game is saved in {folder.unfinished().path}" in str(error)


def test_an_earlier_game_of_the_run_is_saved_on_leaving_if_it_can_be_by_then(
    seat, folder, race, full_disk
):
    player = seat(race(3, 1))
    with full_disk():
        player.press("d").type("6").press("n")
        assert player.game.step == 0
        with pytest.raises(NotSaved) as failure:
            leave_all(player.shell.sittings)
    assert (str(failure.value).count("could not be saved"), winners(folder)) == (2, [])
    assert leave_all(player.shell.sittings).count("The game is saved") == 2
    assert winners(folder) == ["Ada"]
