"""A new rig's first start and the Settings page, on a phone."""

import json
import os
import re
import zipfile

import pytest
from playwright.sync_api import expect

from controller.config.places import NOT_SET_UP
from tests.browser.screens import PHONE, assert_accessible
from tests.settings.running import backup_of, eventually, settings_of
from tests.venue.conftest import new_venue, venue  # noqa: F401

pytestmark = pytest.mark.long
# A browser logs these while the rig restarts.
AWAY = ("net::", "WebSocket", "status of 401", "status of 503")
LESSON = [
    *((f"button for {name}.", f"home {name}") for name in ("GO", "OVER", "NEXT", "CALL")),
    ("button for the dice box.", "home NEXT"),
    ("button for one yard more.", "home NEXT"),
    ("Away coach", "away GO"),
]


def look(page, name):
    assert_accessible(page)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def tap(page, name):
    """By the keyboard, which the guard against double taps never holds back."""
    page.get_by_role("button", name=name).filter(visible=True).first.press("Enter")


def at(page, title):
    expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
    look(page, re.sub(r"\W+", "-", title))


def as_new(daemon):
    daemon.stop()
    (daemon.data / NOT_SET_UP).touch()
    daemon.start()


def wait_for_the_rig(hands):
    expect(hands.locator(".lost")).to_be_hidden()
    eventually(
        lambda: hands.evaluate("import('/static/shared/link.js').then(m => !!m.link.device)")
    )


def hold_go(hands, daemon):
    """Gives whether the board ran."""
    wait_for_the_rig(hands)
    hands.get_by_role("button", name="home GO").hover()
    hands.mouse.down()
    eventually(lambda: daemon.state()["screen"]["down"]["home.go"])
    hands.wait_for_timeout(300)  # long enough for a motor that should not start
    ran = daemon.state()["motor"]
    hands.mouse.up()
    return ran


def test_a_phone_takes_a_new_rig_to_a_kickoff(screens, daemon):
    as_new(daemon)
    with screens.excusing(*AWAY):
        phone = screens.open("/", PHONE, paired=False)
        hands = screens.open("/sim")
        at(phone, "Set up this rig")
        assert daemon.request("POST", "/api/claim/guess", token=None)[0] == 403
        assert daemon.request("GET", "/api/state", token=None)[1]["first_start"] == {"needed": True}
        tap(phone, "Use a controller")
        asked = phone.get_by_text("Press any one button").inner_text()
        look(phone, "claim")
        for _ in range(int(re.search(r"\d", asked)[0])):
            hands.get_by_role("button", name="away OVER").click(delay=60)
        at(phone, "Is this a new rig?")
        tap(phone, "A new rig")
        at(phone, "Which rig did you build?")
        tap(phone, re.compile("The USB rig.*Suggested"))
        at(phone, "Mains or DC?")
        daemon.kill()
        daemon.start()
        phone.reload()
        at(phone, "Mains or DC?")
        tap(phone, re.compile("^Mains"))
        at(phone, "The handhelds")
        expect(phone.get_by_role("button", name="Next")).to_be_hidden()
        tap(phone, "Set up the handhelds")
        wait_for_the_rig(hands)
        for question, button in LESSON:
            expect(phone.get_by_text(question)).to_be_visible()
            look(phone, "learning")
            hands.get_by_role("button", name=button).click(delay=60)
        expect(phone.get_by_text("Plugged in", exact=True)).to_have_count(2)
        assert not hold_go(hands, daemon)
        assert daemon.request("POST", "/api/claim", token=None)[0] == 409
        tap(phone, "Next")
        at(phone, "The motor Pico")
        tap(phone, "Next")
        at(phone, "Can you hear the rig?")
        tap(phone, "Play the test")
        tap(phone, "I hear it")
        at(phone, "Run the board")
        daemon.do("new-game", kicking="away")
        tap(phone, "End that game")
        eventually(lambda: not daemon.state()["live"])
        assert hold_go(hands, daemon)
        tap(phone, "Yes")
        expect(phone.get_by_text("Did the board stop?")).to_be_visible()
        tap(phone, "No")
        expect(phone.get_by_text("Do not play until it does.")).to_be_visible()
        look(phone, "cut-off")
        tap(phone, "Yes")
        at(phone, "Whose rules?")
        phone.get_by_label("League").select_option("pickup")
        tap(phone, "Next")
        at(phone, "The rig's card")
        expect(phone.get_by_text("only-a-simulation")).to_be_visible()
        if phone.context.browser.browser_type.name == "chromium":  # Firefox's driver cannot
            phone.emulate_media(media="print")
            expect(phone.get_by_role("button", name="Kick off")).to_be_hidden()
            look(phone, "printed")
            phone.emulate_media(media="screen")
        tap(phone, "Kick off")
        phone.wait_for_url("**/sim")
        state = daemon.state()
        assert state["live"] and not state["board"]["speed_enforced"] and not state["faults"]
        assert state["screen"]["chains"]
        assert (settings_of(daemon)["hardware"], settings_of(daemon)["rules"]) == ("usb", "pickup")
        assert not (daemon.data / NOT_SET_UP).exists()
        assert daemon.request("POST", "/api/claim", token=None)[0] == 409


def open_the_last_step(screens, daemon):
    daemon.stop()
    (daemon.data / NOT_SET_UP).write_text("card")
    daemon.start()
    phone = screens.open("/", PHONE, role="tech")
    at(phone, "The rig's card")
    return phone


def test_a_coach_with_one_handheld_kicks_off_alone(screens, daemon):
    daemon.do("change-settings", settings={"hardware": "usb"})
    daemon.do("forget-handheld", who="away")
    phone = open_the_last_step(screens, daemon)
    tap(phone, "Kick off")
    phone.wait_for_url("**/sim")
    assert daemon.state()["screen"]["solo"]


def test_the_first_start_can_end_at_the_self_test(screens, daemon):
    phone = open_the_last_step(screens, daemon)
    tap(phone, "Go to the self-test first")
    phone.wait_for_url("**/rig")
    daemon.do("selftest-start")
    assert daemon.state()["selftest"]["running"] and not (daemon.data / NOT_SET_UP).exists()


def test_a_wired_rig_starts_from_a_backup(screens, daemon, tmp_path):
    daemon.do("new-game", kicking="away")
    daemon.do("end-game")
    (tmp_path / "old.zip").write_bytes(backup_of(daemon))
    with screens.excusing(*AWAY):
        phone = screens.open("/settings", PHONE, role="tech")
        tap(phone, "Walk through")
        at(phone, "Is this a new rig?")
        skip = {"command": "set-up", "step": "test"}
        assert daemon.request("POST", "/api/commands", skip)[0] == 409
        tap(phone, "From a backup")
        phone.get_by_label("A backup on this device").set_input_files(tmp_path / "old.zip")
        look(phone, "from-a-backup")
        tap(phone, "Restore from the file")
        at(phone, "Which rig did you build?")
        tap(phone, "The wired rig")
        at(phone, "Mains or DC?")
        tap(phone, re.compile("^DC"))
        expect(phone.get_by_text("Step 4 of 8")).to_be_visible()
        look(phone, "wired-handhelds")
        tap(phone, "Back")
        at(phone, "Mains or DC?")
        assert settings_of(daemon)["hardware"] == "pins"


def test_a_tech_changes_settings_and_others_cannot(screens, daemon, tmp_path):
    def section(title):
        phone.get_by_text(title, exact=True).filter(visible=True).first.press("Enter")

    with zipfile.ZipFile(tmp_path / "update.zip", "w") as archive:
        archive.writestr("efboard-9.0-py3-none-any.whl", "")
    coach = screens.open("/settings", PHONE, role="coach")
    expect(coach.get_by_text("Only a tech's device")).to_be_visible()
    with screens.excusing(*AWAY, "status of 400"):
        phone = screens.open("/rig", PHONE, role="tech")
        phone.get_by_role("link", name="Settings", exact=True).click()
        at(phone, "Settings")
        section("Boards")
        section("default (DC)")
        phone.get_by_label("Min duty").fill("100")
        tap(phone, "Save")
        expect(phone.get_by_text("must be less than")).to_be_visible()
        look(phone, "boards")
        phone.get_by_label("Min duty").fill("30")
        tap(phone, "Save")
        expect(phone.get_by_text("Saved.")).to_be_visible()
        assert settings_of(daemon)["boards"]["default"]["min_duty_percent"] == 30
        section("Boards")

        section("League rules")
        section("Play")
        expect(phone.get_by_text("Rule 3.7.3.").first).to_be_visible()
        phone.get_by_label("Pass (seconds)").fill("25")
        look(phone, "rules")
        tap(phone, "Save the rules")
        expect(phone.get_by_text("The rig plays by CAEFL (changed).")).to_be_visible()
        assert settings_of(daemon)["rule_changes"] == {"play": {"pass_s": 25}}
        section("League rules")

        section("Wi-Fi")
        tap(phone, "League Hall")
        phone.get_by_label("Password").fill("not-the-one")
        tap(phone, "Join the network")
        expect(phone.locator(".notice.bad", has_text="password")).to_be_visible()
        look(phone, "wifi")
        phone.get_by_label("Password").fill("touchdown")
        tap(phone, "Join the network")
        expect(phone.get_by_text("The rig is on League Hall.")).to_be_visible()
        section("Wi-Fi")

        section("Update")
        phone.get_by_label("A release file").set_input_files(tmp_path / "update.zip")
        tap(phone, "Send the file")
        expect(phone.get_by_text("Version 9.0.")).to_be_visible()
        tap(phone, "Install")
        expect(phone.get_by_text("Press NEXT on a handheld")).to_be_visible()
        for title in (
            "Handhelds",
            "Voice",
            "Scale",
            "Vibration sensor",
            "Pico firmware",
            "Restore",
        ):
            section(title)
        expect(phone.get_by_label("A backup on this device")).to_be_visible()
        look(phone, "others")
        screens.open("/sim").get_by_role("button", name="home NEXT").click(delay=60)
        expect(phone.get_by_text("Version 9.0 was not installed.")).to_be_visible()


def test_a_rig_joins_a_venue_twice_and_leaves_it(screens, daemon, venue):  # noqa: F811
    def join(code, action):
        phone.get_by_label("Code", exact=True).fill(code)
        tap(phone, action)

    found = json.dumps([{"name": "hall", "address": f"127.0.0.1:{venue.port}"}])
    with screens.excusing(*AWAY, "status of 400"):
        phone = screens.open("/settings", PHONE, role="tech")
        phone.route("**/api/venues", lambda route: route.fulfill(body=found))
        phone.get_by_text("Venue", exact=True).press("Enter")
        tap(phone, "hall")
        code = venue.do("invite", name="Table 1")["code"]
        join("0", "Join the venue")
        expect(phone.get_by_text("That code is wrong")).to_be_visible()
        look(phone, "venue")
        join(f"{code[:3]} {code[3:]}", "Join the venue")
        expect(phone.get_by_text("is Table 1 at the venue. It is connected.")).to_be_visible()
        tap(phone, "hall")
        join(venue.do("invite", name="Table 2")["code"], "Join again")
        expect(phone.get_by_text("is Table 2 at the venue. It is connected.")).to_be_visible()
        assert set(settings_of(daemon)["venue"]) == {"host", "name", "port", "id"}
        tap(phone, "Leave the venue")
        phone.get_by_role("button", name="Leave", exact=True).press("Enter")
        expect(phone.get_by_text("This rig is in no venue.")).to_be_visible()
