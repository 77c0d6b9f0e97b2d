"""From a fresh image, with no network, by a browser alone. The drills run in this order."""

import re
import shutil
import time
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from controller.setup.install import trial
from tests.pi import image, sources
from tests.pi.machine import FOLDER, INSTALL_S, PATIENCE_S, until
from tests.pi.rig import INSIDE, PYTHON, Rig
from tests.pi.usb_parts import UsbParts, answer_the_questions, is_whole, motor, play_a_down

PHONE = {"width": 390, "height": 844}
KEPT_BY_THE_PHONE = FOLDER / "phone.json"
INVITE = """
from pathlib import Path
from controller.cli.client import api_at
with api_at("127.0.0.1", 8090, Path("/srv/venue"), "the drill", "") as call:
    print(call("POST", "/api/commands", {"command": "invite", "name": "Table 1"})["code"])
"""


class Owner(Rig):
    """The rig's owner, with a phone and two pads. The shell is used only to look."""

    def __init__(self, pi, page):
        super().__init__(pi)
        self.page = page
        self.plug_in()

    def plug_in(self):
        self.parts = UsbParts(self.pi)
        self.tap = self.parts.tap
        self.state()
        self.pair()
        for who in ("home", "away"):
            until(lambda who=who: self.has_claimed_his_pad(who), f"the {who} pad")

    def has_claimed_his_pad(self, who):
        """Two pads of one model that were out together are told apart by a press of GO."""
        state = self.state()
        if f"which is the {who} handheld" in str(state["faults"]):
            self.tap(f"{who}.go")
        return state["usb"]["handhelds"][who]["state"] != "unplugged"

    def cut_the_power_and_switch_on(self):
        self.pi.cut_power()
        self.pi.power_on()
        self.plug_in()

    def press(self, name):
        self.page.get_by_role("button", name=name).filter(visible=True).first.press("Enter")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def answer(self, question, *buttons):
        expect(self.page.get_by_role("heading", name=question, level=1)).to_be_visible()
        for button in buttons:
            self.press(button)

    def open_settings(self, *sections):
        self.page.goto(f"{self.pi.url}/settings")
        for title in sections:
            self.page.locator("summary", has_text=title).filter(visible=True).first.press("Enter")

    def start_an_update(self, file):
        self.open_settings("Update")
        self.page.get_by_label("A release file").set_input_files(file)
        self.press("Send the file")
        self.press("Install")
        self.sees("Press NEXT on a handheld")
        self.state(is_whole)
        self.tap("home.next")
        self.sees("Installing.")

    def setting(self, table):
        return self.ask("settings")[table]

    def slot(self):
        return self.pi.run("readlink /opt/efboard/current")


@pytest.fixture
def owner(machine):
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        kept = KEPT_BY_THE_PHONE if KEPT_BY_THE_PHONE.exists() else None
        page = browser.new_page(viewport=PHONE, storage_state=kept)
        page.set_default_timeout(PATIENCE_S * 1000)
        yield Owner(machine, page)
        page.screenshot(path=FOLDER / "phone.png", full_page=True)
        page.context.storage_state(path=KEPT_BY_THE_PHONE)


def test_a_new_card_outlasts_a_power_cut_in_its_first_boot_and_opens_a_hotspot(machine):
    pi = machine
    pi.cut_power()
    KEPT_BY_THE_PHONE.unlink(missing_ok=True)
    assert image.write_card(image.build_image()) == []
    pi.switch_on()
    console = FOLDER / "console.log"
    until(lambda: re.search(rb"Starting.*efboard-first", console.read_bytes()), "the first boot")
    time.sleep(4)
    pi.cut_power()
    pi.power_on()
    pi.unpack(sources.working_tree(), "/srv/present")
    name = re.search('name = "(.*)"', pi.run("cat /etc/efboard/hotspot.toml"))[1]
    pi.run(f"sh {INSIDE}/air.sh no-phone")
    until(lambda: pi.succeeds("ip address show wlan0 | grep 10.42.0.1"), "the hotspot", pause_s=3)
    Rig(pi).state()
    pi.run(f"sh {INSIDE}/air.sh phone {name}-setup")
    assert "first_start" in pi.run("ip netns exec phone busybox wget -qO- 10.42.0.1/api/state")
    pi.run(f"sh {INSIDE}/air.sh no-phone")


def test_a_phone_takes_it_to_a_kickoff(owner):
    page, parts = owner.page, owner.parts
    page.goto(owner.pi.url)
    owner.answer("Set up this rig", "Use a controller")
    presses = int(re.search(r"\d", page.get_by_text("Press any one button").inner_text())[0])
    parts.do(*["down home call", "up home call"] * presses, pause_s=0.1)
    owner.answer("Is this a new rig?", "A new rig")
    owner.answer("Which rig did you build?", re.compile("The USB rig.*Suggested"))
    owner.answer("Mains or DC?", re.compile("^DC"))
    owner.answer("The handhelds", "Set up the handhelds")
    answer_the_questions(owner, parts)
    assert motor(parts.do("down home go", "up home go", pause_s=1)) == []
    owner.press("Next")
    owner.answer("The motor Pico", "Next")
    owner.answer("Can you hear the rig?", "Go on without sound")
    owner.answer("Run the board")
    owner.state(is_whole)
    assert motor(parts.do("down home go", "up home go", pause_s=1))[0] == "on"
    owner.press("Yes")
    owner.sees("Did the board stop?")
    owner.press("Yes")
    owner.answer("Whose rules?", "Next")
    owner.answer("The rig's card")
    owner.sees(re.search('password = "(.*)"', owner.pi.run("cat /etc/efboard/hotspot.toml"))[1])
    owner.press("Kick off")
    page.wait_for_url("**/table")
    assert owner.state(is_whole)["live"]


def test_the_pads_play_a_down(owner):
    owner.state(is_whole)
    play_a_down(owner, owner.parts)
    owner.end_any_game()


def test_a_setting_is_changed_and_a_power_cut_in_a_change_leaves_a_rig_that_starts(owner):
    def change_to(percent):
        owner.open_settings("Boards", "default (DC)")
        owner.page.get_by_label("Min duty").fill(str(percent))
        owner.press("Save")

    run = owner.state()["settings"]["run"]
    change_to(30)
    owner.state(lambda state: state["settings"]["run"] != run)
    assert owner.setting("boards")["default"]["min_duty_percent"] == 30
    with owner.page.expect_response("**/api/commands"):
        change_to(40)
    owner.cut_the_power_and_switch_on()
    assert owner.setting("boards")["default"]["min_duty_percent"] in (30, 40)
    owner.state(is_whole)


def test_it_joins_a_venue(owner):
    pi = owner.pi
    pi.run("efboard venue install --yes --data /srv/venue")
    try:
        until(lambda: pi.succeeds("busybox wget -qO- 127.0.0.1:8090/api/venue"), "it", pause_s=3)
        owner.open_settings("Venue")
        expect(owner.page.get_by_label("Address")).to_have_value(re.compile(":8090$"))  # by mDNS
        owner.page.get_by_label("Code").fill(pi.run(f"{PYTHON} -", INVITE.encode()))
        owner.press("Join the venue")
        owner.sees("is Table 1 at the venue. It is connected.")
    finally:
        pi.run("efboard venue uninstall --yes")


def test_a_backup_is_restored(owner, tmp_path):
    (backup := tmp_path / "backup.zip").write_bytes(owner.backup())
    games = owner.ask("games")
    owner.do("new-game", kicking="away")
    owner.do("end-game")
    assert owner.ask("games") != games
    owner.open_settings("Restore")
    owner.page.get_by_label("A backup on this device").set_input_files(backup)
    owner.press("Restore from the file")
    owner.page.get_by_role("dialog").get_by_role("button", name="Restore").press("Enter")
    owner.sees("Restored, with")
    assert owner.ask("games") == games


def wait_for_the_trial(pi):
    watch = f"until [ -e {trial.RECORD} ]; do sleep 1; done"
    pi.run(watch, patience_s=INSTALL_S)


def test_an_update_is_finished_after_a_power_cut_at_its_start(owner):
    games, slot = owner.ask("games"), owner.slot()
    owner.start_an_update(next(image.OUT.glob("*-update.zip")))
    wait_for_the_trial(owner.pi)
    until(lambda: owner.slot() != slot, "the new version")
    owner.pi.run("sync")
    owner.cut_the_power_and_switch_on()
    owner.open_settings("Update")
    owner.sees(re.compile(r"Version \S+ was installed"))
    assert owner.slot() != slot
    assert owner.ask("games") == games


def test_an_update_that_does_not_start_is_rolled_back(owner, tmp_path):
    with zipfile.ZipFile(next(image.OUT.glob("*-update.zip"))) as good:
        good.extractall(tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("efboard-*.whl")), "a") as wheel:
        site = "controller/app/site.py"
        with pytest.warns(UserWarning, match="Duplicate name"):
            wheel.writestr(site, wheel.read(site) + sources.BREAKAGE.encode())
    with zipfile.ZipFile(broken := tmp_path / "broken.zip", "w") as archive:
        for file in tmp_path.glob("*.whl"):
            archive.write(file, file.name)
    games, slot = owner.ask("games"), owner.slot()
    owner.start_an_update(broken)
    wait_for_the_trial(owner.pi)
    owner.sees("has been put back")
    assert (owner.slot(), owner.ask("games")) == (slot, games)
