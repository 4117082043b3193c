"""At every size, what a player needs is on one screen, and nothing covers it."""

import itertools
import re

import pytest
from playwright.sync_api import expect

import snakeladder as sl

pytestmark = pytest.mark.slow

PHONES = "small", "phone", "sideways"
MARKUP = "</script><i id=smuggled>"


def setup_of(name):
    preset = sl.presets()[name]
    return {"board": preset.board, "rules": list(preset.rules)}


def at_each_size(phone, desktop):
    for size in PHONES:
        phone.resize(size)
        yield phone
    yield desktop


def shows_the_go(shown, state):
    """The pawn in play, whose go it is, the question and the choices, or else Roll."""
    shown.settled().shows(shown.heading)
    if not state["choices"]:
        shown.shows(shown.button("Roll"))
        return
    [player] = [one for one in state["players"] if one["name"] == state["current"]]
    shown.shows(shown.pawn(player["name"][0]), shown.choices.first)
    if player["cards"]:
        shown.shows(shown.page.get_by_role("list", name="Cards in hand"))
    if prompt := state["choices"][0].get("prompt"):
        shown.shows(shown.page.get_by_text(prompt, exact=True), shown.choices)
    elif shown.button("More below ↓").is_visible():
        shown.choices.last.scroll_into_view_if_needed()
        shown.shows(shown.choices.last)
        shown.choices.first.scroll_into_view_if_needed()
    else:
        shown.shows(shown.choices)


def situation(state):
    """What the layout has to find room for."""
    return state["level"], min(len(state["choices"]), 4), bool(state["results"])


def quickest(state):
    """The choice that goes farthest. A story is stopped after its second level."""
    targets = [choice.get("target") or 0 for choice in state["choices"]] or [0]
    return 1 if len(state["results"]) == 2 else targets.index(max(targets))


@pytest.mark.parametrize("preset", ["strategy", "story", "little-ones"])
def test_a_game_is_played_to_its_end_at_every_size(server, join, until, preset):
    game = server.new(**setup_of(preset))
    phone, desktop = join(game, "Ada", "Ben", size="small"), join(game, "Ada", "Ben")
    met, sizes = set(), itertools.cycle([*PHONES, None])
    while not (state := (now := game.get())["state"])["over"]:
        index = quickest(state)
        if situation(state) in met:
            command = {"kind": "Choose", "index": index} if state["choices"] else {}
            game.send(state["current"], step=now["step"], **command).raise_for_status()
            continue
        met.add(situation(state))
        for shown in at_each_size(phone.skip_to(now["step"]), desktop.skip_to(now["step"])):
            shows_the_go(shown, state)
            if state["story"] and state["turn"] == 1 and not state["choices"]:
                shown.shows(shown.page.locator(".chapter").get_by_text(state["story"]))
        shown = desktop
        if size := next(sizes):
            (shown := phone).resize(size)
        (shown.choices.nth(index) if state["choices"] else shown.button("Roll")).click()
        until(lambda now=now: game.step > now["step"])

    for shown in at_each_size(phone.skip_to(now["step"]), desktop.skip_to(now["step"])):
        shown.settled().shows(shown.heading, shown.results, shown.button("Rematch"))
        if preset == "story":
            shown.shows(shown.page.locator(".why"), shown.page.get_by_label("Levels won"))


@pytest.mark.parametrize("rule", ["teams", "coop", "points"])
def test_the_ending_gives_the_library_s_places(server, join, rule):
    rules = [rule, "overshoot"]
    game = server.new(players=["Ada", "Ben", "Cleo", "Dev"], board={"squares": 12}, rules=rules)
    game.finish()
    state, shown = sl.from_dict(game.state, sl.State), join(game, size="small")
    shown.shows(shown.heading, shown.results)
    expect(shown.results.locator("bdi")).to_have_text(list(state.standings))
    places = [] if state.team else [re.compile(f"^{state.places[n]}") for n in state.standings]
    expect(shown.results.locator(".place")).to_have_text(places)
    for name, row in zip(state.standings, shown.results.all(), strict=True):
        expect(row.locator(".about b")).to_contain_text(str(state.player(name).score))


def test_sideways_the_board_takes_the_full_height_and_its_numbers_can_be_read(server, join):
    page = join(server.new(board="classic"), "Ada", size="sideways").page
    assert page.get_by_role("img", name="The board").bounding_box()["height"] > 320
    assert page.locator(".numbers text", has_text="55").last.bounding_box()["height"] >= 9


def test_names_can_be_read_on_the_narrowest_phone(server, join):
    names = ["Charlotte", "Christopher", "Chidi", "Chen"]
    game = server.new(players=names)
    shown = join(game, *names, size="narrow")
    for name in names:
        shown.shows(shown.row(name))
        assert shown.row(name).locator("bdi").evaluate("it => it.scrollWidth <= it.clientWidth")
        shown.skip_to(game.play())


def test_a_target_on_the_board_can_be_tapped(server, join, until):
    game = server.new(board={"squares": 60}, rules=["pick"])
    while len(game.state["choices"]) < 2:
        game.play()
    state = game.state
    shown = join(game, "Ada", "Ben", size="phone").settled()
    target = state["choices"][1]["target"]
    shown.page.locator(f"[data-square='{target}']").tap(force=True)
    until(lambda: game.state != state)
    assert sl.from_dict(game.state, sl.State).player(state["current"]).square == target


def test_the_keys_of_many_choices_keep_to_their_one_target(server, join):
    game = server.new(players=list("ABCDEF"), board={"squares": 50}, rules=["coop"])
    game.play()
    [target] = {choice["target"] for choice in game.state["choices"]}
    page = join(game, size="small").settled().page
    square = page.locator(f"[data-square='{target}']").bounding_box()
    keys = [key.bounding_box() for key in page.locator(".aim circle").all()]
    assert len(keys) == 6
    assert all(0 < key["x"] + key["width"] / 2 - square["x"] < square["width"] for key in keys)


def test_many_choices_scroll_and_say_so(server, join):
    game = server.new(players=list("ABCDEFGH"), board={"squares": 50}, rules=["coop"])
    game.play()
    shown = join(game, game.state["current"], size="small").settled()
    more = shown.button("More below ↓")
    shown.shows(shown.pawn("A"), shown.choices.first, more)
    shown.choices.last.scroll_into_view_if_needed()
    shown.shows(shown.pawn("A"), shown.choices.last)
    expect(more).to_be_hidden()


def test_a_button_of_the_bar_is_not_left_lit_by_a_tap(server, join):
    sound = join(server.new(), size="phone").button("Sound")
    sound.tap()
    expect(sound).to_have_attribute("aria-pressed", "false")
    expect(sound).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_names_and_a_plugin_s_words_stay_text(server, join):
    board = {"squares": 12, "name": MARKUP}
    game = server.new(players=[MARKUP, "Ben"], board=board, rules=["shouting"])
    shown = join(game, MARKUP)
    shown.button("Roll").click()
    expect(shown.page.locator("#told")).to_contain_text(f"{MARKUP} rolled")
    expect(shown.page.get_by_role("list", name="marks")).to_contain_text(MARKUP)
    shown.page.locator("[data-square='5']").click(force=True)
    expect(shown.news).to_contain_text(f"Square 5: {MARKUP}")
    for name, words in (("How to play", "<script>"), ("Seats", MARKUP)):
        shown.button(name).click()
        expect(shown.page.get_by_role("dialog")).to_contain_text(words)
        shown.page.keyboard.press("Escape")
    assert shown.page.locator("#smuggled").count() == 0


@pytest.mark.parametrize(("motion", "moved"), [("no-preference", {"svg", "g"}), ("reduce", set())])
def test_dice_and_pawns_move_unless_motion_is_to_be_reduced(server, join, motion, moved):
    game = server.new()
    shown = join(game, reduced_motion=motion)
    shown.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...how) {
            moved.push(this.tagName);
            return animate.apply(this, how);
        };
    }""")
    game.play()
    expect(shown.heading).to_have_text("Ben to roll")
    assert set(shown.page.evaluate("moved")) == moved
    assert shown.page.evaluate("document.getAnimations().length > 0") == bool(moved)
