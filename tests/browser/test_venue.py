"""The venue's pages, and what a venue adds to a table's."""

import pytest
from playwright.sync_api import expect

from tests.browser import coach
from tests.browser.screens import PHONE, TV, Screens, assert_accessible
from tests.venue.conftest import new_speaker, new_venue, venue  # noqa: F401
from tests.venue.game_day import result, set_score, venue_command
from tests.web.daemon import until

pytestmark = pytest.mark.long
MARKUP = "<img src=x>"


@pytest.fixture
def screens(browser, venue):  # noqa: F811
    opened = Screens(browser, venue)
    yield opened
    errors = list(opened.errors)
    opened.close()
    assert not errors


def test_the_wall_shows_sixteen_tables_whole_and_large(screens, venue, new_speaker):  # noqa: F811
    invitations = [venue.do("invite", name=f"Table {n}")["config"] for n in range(1, 16)]
    rigs = [new_speaker(one) for one in (*invitations, venue.invite("Table 16"))]
    wall = screens.open("/", TV, paired=False)
    for rig in rigs:
        game = result("g", MARKUP, "Northern Lights", 21, 14, live=True, period="2nd quarter")
        clock = {"plays_left": 9} if rig is rigs[0] else {"clock": {"seconds": 90, "running": True}}
        rig.say("summary", {"online": True, "game": game | clock | {"down": "3rd and 4 at the 30"}})
    expect(wall.locator(".table .down")).to_have_text(["3rd and 4 at the 30"] * 16)
    expect(wall.locator(".table").first).to_contain_text(f"9 playsNorthern Lights14{MARKUP}21")
    expect(wall.locator(".clock").last).not_to_have_text("1:30")
    box = wall.locator(".score").last.bounding_box()
    assert (box["height"] >= 60, box["y"] + box["height"] <= TV[1]) == (True, True)
    cut_off = "all => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    assert wall.locator(".table :is(h2, .name, .down)").evaluate_all(cut_off) == 0
    assert_accessible(wall)
    rigs[1].say("summary", {"online": False})
    expect(wall.locator(".table").nth(1)).to_contain_text("21Offline")
    forfeit = result("g", "Ahead", "Behind", 21, 14, live=False, period="Forfeit", winner="away")
    rigs[2].say("summary", {"online": True, "game": forfeit})
    expect(wall.locator(".team.muted")).to_have_text("Ahead21")


def test_an_official_runs_the_league_and_a_table_is_told(screens, venue, new_daemon):  # noqa: F811
    table = screens.open("/table", PHONE, daemon=new_daemon(venue.invite("Table 1")))
    page = screens.open("/league", PHONE, paired=False)
    expect(page.get_by_role("button", name="Teams")).to_have_count(0)
    code = venue_command(venue.data, "pair").stdout.split("enter ")[1][:6]
    page.get_by_role("button", name="Pair").press("Enter")
    page.get_by_label("Pairing code").fill(code)

    def choose(*names):
        for name in names:
            coach.choose(page, name)

    choose("Pair this device", "Teams")
    page.get_by_label("New teams, one a line").fill("Hawks\nOwls\n\nFoxes\n")
    choose("Save the teams")
    expect(page.locator(".standings tbody tr")).to_have_count(3)
    choose("Make a schedule", "Make the schedule")
    expect(table.get_by_label("Home team").first).to_have_value("Foxes")

    table.get_by_label("Home team").first.fill("Typed")
    choose("Enter Owls at Foxes")
    page.get_by_label("Forfeit by").select_option("both")
    choose("Enter the result")
    expect(table.locator(".new-game")).to_contain_text("Round 2")
    expect(table.get_by_label("Home team").first).to_have_value("Typed")
    table.get_by_role("button", name="Use it").press("Enter")
    expect(table.get_by_label("Home team").first).to_have_value("Hawks")

    choose("Seed the playoffs")
    expect(page.get_by_text("Scheduled games with no result yet: 2.")).to_be_visible()
    page.get_by_label("I have put the tied teams in order").check()
    choose("Move Owls up", "Start the playoffs")
    expect(page.locator(".match")).to_contain_text("2Owls3Foxes")
    expect(table.get_by_label("Playoff: no ties")).to_be_checked()
    table.locator("select[name=rules]").select_option("pickup")
    expect(table.get_by_label("Playoff", exact=True)).to_be_checked()
    assert_accessible(page)
    page.get_by_role("link", name="Rigs").press("Enter")
    expect(page.locator(".rigs")).to_contain_text("No faults.")
    assert_accessible(page)


def test_a_phone_that_pairs_to_start_a_game_gets_the_offered_rules(screens, venue, new_daemon):  # noqa: F811
    rig = new_daemon(venue.invite("Table 1"))
    venue.request("POST", "/api/rules?name=spring.toml", b"[play]\npass_s = 33\n")
    until(lambda: rig.state()["venue"]["rules"])
    table = screens.open("/table", PHONE, paired=False, daemon=rig)
    coach.choose(table, "Start a friendly")
    table.get_by_label("Pairing code").fill(rig.request("POST", "/api/pairing-code")[1]["code"])
    coach.choose(table, "Pair this device")
    expect(table.locator("select[name=rules]")).to_have_value("spring")
    coach.choose(table, "Start a friendly")
    until(lambda: rig.state()["live"])

    venue.request("POST", "/api/rules?name=spring.toml", b"[play]\npass_s = 44\n")
    until(lambda: "44" in (rig.data / "rules/spring.toml").read_text())
    rig.do("end-game")
    assert rig.request("GET", "/api/games/1.json")[1]["rules"]["play"]["pass_s"] == 33
    expect(table.locator("select[name=rules]")).to_have_value("spring")
    venue.do("withdraw-rules")
    expect(table.locator("select[name=rules]")).to_have_value("")


def test_amending_keeps_what_another_official_has_just_done(screens, venue):  # noqa: F811
    game = venue.do("enter-result", home="Hawks", away="Owls", home_score=7)["id"]
    venue.do("set-teams", teams=["Hawks", "Owls", "Kites"])
    venue.do("make-schedule", tables=["Tabel 1"], meetings=2)
    page = screens.open("/league", PHONE, role="official")
    expect(page.get_by_text("No rig is invited as Tabel 1")).to_be_visible()
    page.get_by_role("button", name="Amend").press("Enter")
    venue.do("amend-result", id=game, counts=False)
    page.locator("select[name=home]").select_option("Kites")
    page.get_by_role("button", name="Save the result").press("Enter")
    page.get_by_text("Friendlies and struck games").click()
    expect(page.locator("s")).to_have_text("Owls 0, Kites 7")


def test_a_season_is_imported_played_settled_and_published(screens, venue, new_daemon):  # noqa: F811
    rig = new_daemon(venue.invite("Table 1"))
    table = screens.open("/table", PHONE, daemon=rig)
    page = screens.open("/league", (360, 740), role="official")
    coach.choose(page, "Import")
    sheet = b"Date,Home,Away,Result\n06/09/2026,Northumberland,Owls,21-14\n07/09/2026,Owls,Foxes,"
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="September 6").click()
    expect(page.get_by_text("New games (2)")).to_be_visible()
    assert venue.scores() == []
    page.get_by_role("button", name="Import it").press("Enter")
    expect(page.get_by_text("Imported.")).to_be_visible()
    coach.choose(page, "Close")
    name = page.locator(".standings .name").first
    expect(name).to_have_text("Northumberland")
    assert name.bounding_box()["width"] > 130

    table.get_by_label("A game from the schedule").select_option(label="Foxes at Owls (2026-09-07)")
    coach.choose(table, "Start a league game")
    until(lambda: rig.state()["live"])
    coach.choose(page, "Enter Foxes at Owls")
    page.get_by_label("Away score").fill("0")
    page.get_by_label("Home score").fill("3")
    coach.choose(page, "Enter the result")
    set_score(rig, 7, 0)
    rig.do("end-game")
    coach.choose(page, "Settle Foxes at Owls")
    page.get_by_label("Foxes 0, Owls 7 (Table 1)").check()
    assert_accessible(page)
    coach.choose(page, "Settle it")
    until(lambda: ("Owls", "Foxes", 7, 0) in venue.scores())
    with page.expect_download() as download:
        page.get_by_role("link", name="Publish").press("Enter")
    assert "Northumberland" in download.value.path().read_text()
