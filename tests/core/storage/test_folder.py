import os

import pytest

import snakeladder as sl
from snakeladder.storage import Career, Damaged, Folder, HeadToHead, Tally, _saves, tallies


def race(*faces, seed=1, players=("Ada", "Ben")):
    """Ada wins with 3, 1 and 6, and Ben with 1, 3, 1 and 6."""
    game = sl.Game.new(players, sl.Board(20, {7: 2}, {4: 14}), seed=seed, order="listed")
    for face in faces:
        game = game.roll(face)
    return game


@pytest.fixture
def folder():
    return Folder()


@pytest.fixture
def put(folder):
    """Saves a game as the newest in the folder: as an autosave, unless it is given a name."""
    clock = iter(range(10**9, 2 * 10**9, 60))

    def put(game, name=None):
        path = folder.new_path()
        sl.save(game, path := path.with_name(name or path.name))
        os.utime(path, (now := next(clock), now))
        return path

    return put


@pytest.fixture
def read(monkeypatch):
    """The files that have been read in full."""
    paths, game = [], _saves.Scanner.game

    def noting(self, path):
        paths.append(path)
        return game(self, path)

    monkeypatch.setattr(_saves.Scanner, "game", noting)
    return paths


def test_a_folder_that_does_not_exist_is_empty_and_is_not_made_by_looking(folder, tmp_path):
    assert (list(folder.files()), folder.unfinished(), folder.careers()) == ([], None, [])
    assert (folder.path, folder.path.exists()) == (tmp_path / "home", False)


def test_files_come_newest_first_with_the_damaged_among_them(folder, put):
    old, bad, cut = put(race(3)), put(race()), put(race(3, 1))
    (folder.path / "notes.txt").write_text("not a save")
    for path, text in ((bad, "oops"), (cut, sl.dumps(race(3, 1))[:-9])):
        when = path.stat().st_mtime
        path.write_text(text)
        os.utime(path, (when, when))
    files = list(folder.files())
    assert [file.path for file in files] == [cut, bad, old]
    assert isinstance(files[1], Damaged)
    assert "line 1: not JSON" in files[1].problem
    assert [(saved.step, saved.state) for saved in folder.saves()] == [(1, race(3).state)] * 2


def test_finding_a_game_to_go_on_with_reads_no_other(folder, put, read):
    wanted = put(race(3))
    for seed in range(2, 12):
        put(race(3, 1, 6, seed=seed))
    copy = put(race(), "copy.jsonl")
    assert folder.unfinished().path == wanted
    assert folder.path_for(race(3, 1)) == wanted
    assert set(read) == {wanted, copy}


def test_a_copy_is_gone_on_with_only_if_no_autosave_of_its_game_opens(folder, put):
    autosave, copy = put(race(3, 1, 6)), put(race(3), "copy.jsonl")
    assert folder.unfinished() is None
    autosave.write_text(sl.dumps(race(3, 1, 6)).replace("Climbed", "oops"))
    assert folder.unfinished().path == copy


def test_a_file_is_read_again_only_when_it_has_changed(folder, put, read):
    paths = put(race(3, 1, 6)), put(race(3, 1, seed=2))
    assert [career.wins for career in folder.careers()] == [1, 0]
    sl.save(race(3, 1, 6, seed=2), paths[1])
    assert [career.wins for career in folder.careers()] == [2, 0]
    assert [read.count(path) for path in paths] == [1, 2]


def test_a_folder_from_the_first_release_gives_its_statistics(folder, put):
    ada, ben = race(3, 1, 6), race(1, 3, 1, 6)
    for name, game in {
        "named.jsonl": ben,
        "2026-01-02-030405-abcdef.10.jsonl": ben,
        "2026-01-02-030405-abcdef.2.jsonl": ada,
        "2026-01-02-030405-abcdef.jsonl": race(3),
        "2026-01-02-030406-012345.jsonl": ada,
        "dropped in.jsonl": race(1, 3, 1, 6, seed=2),
        "dropped in again.jsonl": race(3, 1, 6, seed=2),
        "bots.jsonl": race(3, 1, 6, players=[sl.Computer("Ada"), sl.Computer("Bot")]),
    }.items():
        put(game, name)
    assert folder.careers() == [Career("Ada", 2, 1, 43), Career("Ben", 1, 2, 24)]


def test_a_path_is_chosen_that_loses_no_step(folder, put):
    first = put(race(3, 1))
    assert folder.path_for(race(3, 1, 6)) == first
    assert folder.path_for(race(3, 2)) == folder.new_path(first) == first.with_suffix(".2.jsonl")
    other = folder.path_for(race(3, seed=2))
    assert (folder.is_autosave(other), other.name.startswith(first.stem)) == (True, False)
    assert not folder.is_autosave(first.parent.with_name(first.name))
    with pytest.raises(ValueError, match="not an autosave"):
        folder.new_path(folder.path / "named.jsonl")


def test_tallies():
    assert tallies(race(3, 6, 6)) == [Tally("Ada", 2, 0, 1, 20), Tally("Ben", 1, 1, 0, 2)]


def test_head_to_head_counts_the_games_that_one_won_and_the_other_lost(folder, put):
    put(race(3, 1, 6))
    put(race(1, 3, 1, 6, seed=2))
    put(race(1, 3, 1, 1, 6, players=("Ada", "Ben", "Cleo")))
    ada, ben, cleo = map(sl.Seat, ("Ada", "Ben", "Cleo"))
    assert folder.head_to_head() == [HeadToHead(ben, ada, 2, 1), HeadToHead(ben, cleo, 1, 0)]


def test_a_level_pair_is_listed_once(folder, put):
    put(race(3, 1, 6))
    put(race(1, 3, 1, 6, seed=2))
    assert folder.head_to_head() == [HeadToHead(sl.Seat("Ada"), sl.Seat("Ben"), 1, 1)]


def test_computers_of_one_name_have_a_record_for_each_level(folder, put):
    for level in ("easy", "normal", "easy"):
        put(race(3, 1, 6, players=("Ada", sl.Computer("Bot", level))))
    assert [(career.name, career.computer, career.losses) for career in folder.careers()] == [
        ("Ada", None, 0),
        ("Bot", "easy", 2),
        ("Bot", "normal", 1),
    ]


def test_a_seat_that_a_person_began_or_ended_in_is_that_person_s(folder, put):
    put(race(3).reseat("Ada", "easy").reseat("Ben", "easy").roll(1).roll(6))
    computers = [sl.Computer("Ada"), sl.Computer("Bot")]
    put(race(3, 1, players=computers).reseat("Ada", None).roll(6))
    put(race(3, 1, 6, players=computers))
    records = {(c.name, c.computer): (c.wins, c.losses) for c in folder.careers()}
    assert records == {("Ada", None): (2, 0), ("Ben", None): (0, 1), ("Bot", "normal"): (0, 1)}


def test_a_win_stands_while_it_is_undone_and_the_game_can_be_gone_on_with(folder, put):
    put(race(3, 1, 6).undo(2))
    saved = folder.unfinished()
    assert (saved.step, saved.last_step, saved.last_state.winners) == (1, 3, ("Ada",))
    assert [(career.name, career.wins) for career in folder.careers()] == [("Ada", 1), ("Ben", 0)]


def test_an_autosave_is_not_offered_for_a_game_that_lacks_one_of_its_lines_or_comments(folder):
    kept = race(1, 1).comment("Slow").undo().roll(2)
    sl.save(kept, path := folder.new_path())
    assert (next(folder.saves()).line, next(folder.saves()).lines) == (1, 2)
    assert folder.path_for(sl.loads(sl.dumps(kept.undo().roll(4)))) == path
    for lacking in (kept.trimmed(), kept.lines[0].comment("")):
        assert folder.path_for(lacking) == folder.new_path(same_game_as=path)


def seedless(*faces):
    return sl.Game.from_events(race(*faces).feed())


def test_games_with_no_seed_are_told_apart_by_their_steps(folder, put):
    put(seedless(3, 1, 6))
    put(seedless(3, 1, 6), "copy.jsonl")
    put(seedless(3, 2, 6), "another.jsonl")
    put(seedless(3, 2, 6), "another copy.jsonl")
    assert (folder.careers()[0].name, folder.careers()[0].wins) == ("Ada", 2)


@pytest.mark.parametrize(("faces", "wins"), [((), 2), ((3,), 1), ((3, 2), 2), ((3, 1, 6), 1)])
def test_a_game_with_no_seed_is_filed_only_with_one_that_went_the_same_way(
    folder, put, faces, wins
):
    put(seedless(3, 1, 6))
    sl.save(seedless(3, 2, 6), folder.path_for(seedless(*faces)))
    assert folder.careers()[0].wins == wins
