import contextlib
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.browser.coach import choose
from tests.browser.screens import PHONE, assert_accessible

MARKUP = "<img src=x onerror=alert(1)>"
ROSTER = f"Hawks\n\nNo.;Pos;Name\n00;WR;{MARKUP}\n0;CB;Zoë\n12;QB;Starter\n".encode("cp1252")


def upload(page, content):
    file = {"name": "hawks.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Roster file").set_input_files(file)
    expect(page.locator("form[inert]")).to_have_count(0)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.long
def test_a_roster_is_weighed_ruled_on_and_printed(screens, daemon):
    page = screens.open("/weigh-in", size=PHONE)

    def weigh(grams, asked, shown, where="#verdict"):
        expect(page.locator("#advice")).to_contain_text(asked)
        daemon.put_on_pan(grams)
        expect(page.locator(where)).to_contain_text(shown)

    def lift():
        daemon.put_on_pan(0)

    upload(page, ROSTER)
    with screens.excusing("status of 400"):
        upload(page, b"%PDF-1.7")
        expect(page.locator("#roster-error")).to_contain_text("hawks.csv: it is a PDF")
    expect(page.locator("#roster")).to_be_hidden()
    upload(page, ROSTER)
    expect(page.locator("#roster")).to_contain_text("hawks.csv: 3 players")
    page.get_by_label("Team", exact=True).fill(MARKUP)
    assert_accessible(page)
    button(page, "Start weigh-in").click()

    weigh(5, "Place the 5 g reference", "Check OK", "#advice")
    lift()
    expect(page.locator("#call")).to_contain_text(MARKUP)
    weigh(4.025, "Place it", "Close")
    expect(page.locator("#trace polyline")).to_have_count(1)
    assert_accessible(page)
    button(page, "Allow").click()
    expect(page.locator("#progress")).to_contain_text("1 waiting for the check")
    lift()
    weigh(4.3, "Place it", "Too heavy")
    assert_accessible(page)

    with screens.excusing("net::", "WebSocket"):
        daemon.kill()
        daemon.start()
        expect(page.locator("#verdict")).to_have_text("Pan empty")
    expect(page.locator("#count")).to_have_text("2 of 3 weighed")
    button(page, "Skip").click()
    expect(page.locator("#call")).to_contain_text("Closing check")
    page.get_by_role("button", name="Number 0, CB · Zoë").click()
    assert_accessible(page)
    page.get_by_role("dialog").get_by_role("button", name="Weigh again").click()
    weigh(3.9, "Place it", "Weight OK")
    lift()
    weigh(5, "Place the 5 g reference", "Check OK", "#advice")
    button(page, "Finish").click()
    button(page, "Finish anyway").click()

    expect(page.locator("#teams").get_by_text("2 of 3 cleared")).to_be_visible()
    expect(page.locator("#team")).to_be_hidden()
    with page.expect_download() as saved:
        button(page, "CSV for inspection 1").click()
    assert "Number 00, WR" in saved.value.path().read_text("utf-8-sig")
    page.goto(daemon.url + page.get_by_role("link", name="Sheet").get_attribute("href"))
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Weigh-in: {MARKUP}")
    expect(page.locator("tbody tr")).to_have_count(3)
    assert_accessible(page)


@pytest.mark.long
def test_a_verdict_never_stands_under_the_name_of_another_figure(screens, daemon):
    page = screens.open("/weigh-in", size=PHONE)
    daemon.put_on_pan(3.9)
    expect(page.locator("#verdict")).to_have_text("Weight OK")
    start = {"command": "start-weigh-in", "purpose": "challenge", "number": "77", "check": False}
    daemon.request("POST", "/api/commands", start)
    expect(page.locator("#call")).to_contain_text("Not being recorded")
    daemon.put_on_pan(0)
    expect(page.locator("#call")).to_contain_text("Number 77")


@pytest.mark.long
def test_a_real_roster_shows_its_notes_and_is_unticked_down_to_the_limit(screens, daemon):
    page = screens.open("/weigh-in", size=PHONE)
    rows = "".join(f"{number},Figure {number},LB\n" for number in range(64))
    upload(page, f"No.,Player,Pos\n{rows},Team Total,\n".encode())
    expect(page.locator("#roster")).to_contain_text('Not a figure: line 66, "Team Total"')
    expect(page.get_by_role("checkbox", name="Team Total")).not_to_be_checked()
    assert_accessible(page)
    button(page, "Start weigh-in").click()
    expect(page.locator("#start form > .error.wide")).to_contain_text("Uncheck 1")
    page.get_by_role("checkbox", name="Figure 0").uncheck()
    button(page, "Start weigh-in").click()
    expect(page.locator("#count")).to_have_text("0 of 63 weighed")
    assert daemon.state()["weigh_in"]["number"] == "1"


@pytest.mark.long
def test_a_second_phones_challenge_takes_neither_a_ruling_nor_a_finish(screens, daemon):
    daemon.do("load-roster", figures=[{"number": "12"}, {"number": "88"}])
    daemon.do("start-weigh-in", team="Hawks", check=False)
    page = screens.open("/weigh-in", size=PHONE)
    page.get_by_role("button", name="Number 12").click()
    daemon.do("start-weigh-in", purpose="challenge", team="Owls", number="7", check=False)
    expect(page.locator("#progress")).to_contain_text("Owls")
    page.get_by_text("Rule out for something besides weight").click()
    page.get_by_label("Base is not permitted").check()
    page.get_by_label("Note").fill("M2 Wide")
    button(page, "Close").click()
    assert daemon.state()["weigh_in"]["screen"]["outcomes"] == {"not-weighed": 1}

    daemon.do("rule-on-figure", figure=1, allowed=False)
    expect(page.locator("#progress")).to_contain_text("1 ruled out")
    button(page, "Finish").dblclick(delay=100)
    expect(page.locator("#progress")).to_contain_text("Hawks")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert b"rejected,base,M2 Wide" in daemon.request("GET", "/api/inspections/1.csv")[1]
    assert daemon.state()["weigh_in"]["inspection"] == 1


@pytest.mark.long
def test_the_page_claims_nothing_that_is_not_on_the_record(screens, daemon):
    daemon.do("load-roster", figures=[{"number": ""}])
    daemon.do("start-weigh-in", team="Hawks", check=False)
    daemon.do("sim-set", **{"cell-gain": 0.97})
    page = screens.open("/weigh-in", size=PHONE)
    with contextlib.closing(sqlite3.connect(daemon.data / "efboard.db")) as disk:
        disk.execute("BEGIN EXCLUSIVE")  # the rig's writes fail until this ends
        daemon.put_on_pan(4.1)
        expect(page.locator("#verdict")).to_have_text("Weight OK, not saved")
        expect(page.locator("#unsaved")).to_contain_text("Nothing is being saved")
    daemon.put_on_pan(0)
    expect(page.locator("#call")).to_contain_text("1 of 1 cleared")
    expect(page.locator("#progress")).to_contain_text("1 unchecked")
    daemon.put_on_pan(3.6)
    expect(page.locator("#verdict")).to_have_text("Not recorded")
    expect(page.locator("#pan.good")).to_have_count(0)
    daemon.put_on_pan(0)

    button(page, "Finish").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 figure with no number")
    button(page, "Close").click()
    button(page, "Check").click()
    button(page, "The pan is empty").click()
    expect(page.locator("#advice")).to_contain_text("Place the 5 g reference")
    daemon.put_on_pan(5)
    expect(page.locator("#verdict")).to_have_text("Check failed")
    expect(button(page, "Calibrate the scale")).to_be_visible()
    expect(button(page, "Skip the check")).to_have_count(0)
    expect(page.locator("#count")).to_have_text("0 of 1 weighed")

    daemon.do("finish-weigh-in")
    button(page, "Numbers: Inspection 1, Hawks").click()
    page.get_by_role("textbox", name="Figure 1").fill("88")
    button(page, "Save the numbers").click()
    expect(page.locator("#teams")).to_contain_text("0 of 1 cleared. Not cleared: 88.")
    assert_accessible(page)


@pytest.mark.long
def test_no_button_moves_when_the_trace_arrives(screens, daemon):
    page, reply = screens.open("/pair", size=PHONE), {}  # with no `grams`, nothing is drawn
    page.route("**/api/weigh-in/trace", lambda route: route.fulfill(json=reply))
    page.goto(f"{daemon.url}/weigh-in")
    expect(page.locator("#verdict")).to_have_text("Pan empty")
    place = button(page, "Zero").bounding_box()
    expect(page.locator("#trace svg")).to_have_count(0)
    reply["grams"] = [0, 0]
    expect(page.locator("#trace svg")).to_be_visible()
    assert button(page, "Zero").bounding_box() == place


@pytest.mark.long
def test_the_call_stays_in_view_from_a_low_tile_and_a_weigh_in_is_named_or_discarded(
    screens, daemon
):
    daemon.do("load-roster", figures=[{"number": str(number)} for number in range(63)])
    daemon.do("start-weigh-in", check=False)
    page = screens.open("/weigh-in", size=PHONE)
    expect(page.locator("#advice")).to_have_text("Place it on the pan.")
    daemon.put_on_pan(4.3)
    expect(button(page, "Weigh again")).to_be_enabled()
    choose(page, "Weigh again")
    expect(page.locator("#advice")).to_contain_text("it will be called again")
    choose(page, "Number 62")
    choose(page, "Weigh it next")
    expect(page.locator("#glance")).to_contain_text("Too heavy")
    daemon.put_on_pan(0)
    expect(page.locator("#glance")).to_contain_text("No. 62")
    expect(page.locator("#glance")).to_be_in_viewport()

    choose(page, "Give it a team")
    page.get_by_role("dialog").get_by_label("Team").fill("Hawks")
    choose(page, "Save the team")
    expect(page.locator("#progress")).to_contain_text("Weigh-in: Hawks")
    choose(page, "Discard")
    button(page, "Discard it").click()
    expect(page.locator("#teams")).to_contain_text("0 of 1 cleared. Not cleared: 0.")


@pytest.mark.long
def test_a_challenge_asks_which_of_two_figures_with_one_number(screens, daemon):
    daemon.do("load-roster", figures=[{"number": "12", "name": name} for name in ("Al", "Bo")])
    daemon.do("start-weigh-in", team="Hawks", check=False)
    daemon.do("mark-look", figure=1, look="base", ok=False)
    daemon.do("finish-weigh-in")
    page = screens.open("/weigh-in", size=PHONE)
    button(page, "Challenge a figure").click()
    page.get_by_label("Jersey number").fill("12")
    page.get_by_label("Whose figure").fill("hawks")
    button(page, "Weigh it").click()
    page.get_by_label("2 figures wear 12").select_option(index=2)
    assert_accessible(page)
    button(page, "Weigh it").click()
    expect(page.get_by_role("button", name="Number 12, Bo")).to_be_visible()


@pytest.mark.long
def test_a_list_that_changes_under_a_finger_still_takes_the_tap(screens, daemon):
    daemon.do("load-roster", figures=[{"number": "12"}])
    daemon.do("start-weigh-in", team="Hawks", check=False)
    page = screens.open("/weigh-in", size=PHONE)
    listed = page.get_by_role("region", name="Inspections")
    expect(listed).to_contain_text("still open")
    listed.get_by_role("button").hover()
    page.mouse.down()
    with page.expect_response("**/api/inspections"):
        daemon.do("start-weigh-in", purpose="challenge", team="Owls", number="7", check=False)
    expect(page.locator("#progress")).to_contain_text("Owls")
    page.wait_for_timeout(300)  # time in which to redraw it wrongly
    listed.get_by_role("button", name="CSV for inspection 1").hover()
    with page.expect_download() as saved:
        page.mouse.up()
    assert "Hawks" in saved.value.path().read_text("utf-8-sig")
    expect(listed).to_contain_text("Owls")
