"""The HTML replay, opened from a file."""

import pytest
from playwright.sync_api import expect

import snakeladder as sl

pytestmark = pytest.mark.slow

MARKUP = "</script><i id=smuggled>"


def show(shown, step):
    shown.page.get_by_role("slider").fill(str(step))
    expect(shown.page.locator("#dock")).to_have_attribute("data-step", str(step))


def test_it_steps_through_the_game_and_shows_comments_as_text(replay):
    game = sl.Game.new([MARKUP, "$stage"], "classic", ["mines"], seed=1, order="listed")
    game = game.roll().comment(f"{MARKUP} Well rolled!")
    while not game.state.over:
        game = game.roll()
    shown = replay(game, "small")
    told, comment = shown.page.locator("#told"), shown.page.get_by_role("note")
    shown.button("Step forward").tap()
    expect(comment).to_have_text(game.comments[1])
    shown.shows(comment, told, shown.page.get_by_role("slider"))
    shown.button("Last step").tap()
    expect(shown.results.locator("bdi")).to_have_text(list(game.state.standings))
    expect(comment).to_have_count(0)
    for step in (game.step - 1, 2):
        show(shown, step)
        expect(told).to_have_text(" ".join(game.at(step).narrate()))
        for player in game.at(step).state.players:
            expect(shown.row(player.name)).to_contain_text(f"on {player.square}")
    assert shown.page.locator("#smuggled").count() == 0
    assert shown.page.title().startswith(f"{MARKUP} and $stage")


@pytest.mark.parametrize("size", ["small", "sideways"])
def test_a_large_board_follows_the_pawn_that_the_sentence_is_about(replay, size):
    board = sl.Board(400, ladders={square: 390 - 20 * square for square in range(2, 5)})
    game = sl.Game.new(["Ada", "Ben"], board, order="listed", seed=1)
    for face in (1, 6, 3, 5, 2, 4):
        game = game.roll(face)
    shown = replay(game, size)
    for step in range(1, game.step + 1):
        show(shown, step)
        mover = game.at(step).last_events[0].player
        shown.shows(shown.pawn(mover[0]), shown.page.locator("#told"), shown.button("Play"))
