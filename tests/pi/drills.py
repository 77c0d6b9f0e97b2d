"""Installing and upgrading, and the wired rig. The drills share one card, and run in this order."""

import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from controller.config.places import NOT_SET_UP
from controller.setup.install import trial
from controller.store import schema
from tests.pi import sources
from tests.pi.machine import INSTALL_S, PATIENCE_S, until
from tests.pi.rig import INSIDE, PINS, PYTHON, Rig

DATA = "/var/lib/efboard"


def game_on_a_release(pi, commit):
    """Installs it, and starts a game that away leads by 17."""
    rig = Rig(pi)
    pi.attempt(f"efboard uninstall --yes; rm -rf /etc/efboard {DATA}")
    pi.unpack(sources.released(commit), "/srv/released")
    rig.must_install("released")
    rig.pair()
    rig.play_until_home_is_set()
    assert rig.do("set-score", team="away", points=17)["stored"]
    return rig


@pytest.fixture(scope="module")
def released_game(pi):
    return game_on_a_release(pi, sources.RELEASES[-1])


def stored_format(pi, folder):
    code = (
        f"print(*sqlite3.connect('{folder}/efboard.db').execute('pragma user_version').fetchone())"
    )
    return int(pi.run(f'python3 -c "import sqlite3; {code}"'))


def assert_the_game_plays_on(rig):
    state = rig.state()
    assert (state["held"], state["score"]["away"], state["offense"]) == (True, 17, "home")
    assert "disk" not in state["faults"]
    assert rig.do("resume")["stored"]


def assert_an_upgrade_keeps_all(pi, rig):
    settings = pi.run("cat /etc/efboard/*.toml")
    rig.must_install("present")
    assert_the_game_plays_on(rig)
    rig.play_until_home_is_set()
    assert stored_format(pi, DATA) == schema.VERSION
    assert pi.run("cat /etc/efboard/*.toml") == settings
    assert not pi.succeeds(f"test -e {trial.KEPT} -o -e {DATA}/{NOT_SET_UP}")


@pytest.mark.parametrize("commit", sources.RELEASES[:-1])
def test_an_upgrade_from_an_older_release_keeps_its_game_token_and_hotspot(pi, commit):
    assert_an_upgrade_keeps_all(pi, game_on_a_release(pi, commit))


def test_a_failed_upgrade_falls_back_to_the_release_and_its_game(pi, released_game):
    pi.run("rm -rf /srv/broken && cp -r /srv/present /srv/broken")
    pi.run(f"echo '{sources.BREAKAGE}' >>/srv/broken/controller/app/site.py")
    slot = pi.run("readlink /opt/efboard/current")
    old_format = stored_format(pi, DATA)
    status, output = released_game.install("broken")
    assert status != 0
    assert "has been put back" in output
    assert pi.run("readlink /opt/efboard/current") == slot
    assert_the_game_plays_on(released_game)
    assert stored_format(pi, DATA) == old_format
    assert stored_format(pi, f"{DATA}/failed-upgrade-1") == schema.VERSION


def test_an_upgrade_from_the_last_release_keeps_its_game_token_and_hotspot(pi, released_game):
    assert_an_upgrade_keeps_all(pi, released_game)


def test_uninstalling_leaves_only_the_config_and_the_data(pi, rig):
    pi.run("efboard uninstall --yes")
    assert rig.service("LoadState") == "not-found"
    assert not pi.succeeds("pgrep -u efboard")
    assert not rig.relay_turns(True, within_s=1)
    assert pi.run("find /etc /opt /usr/local /boot -iname '*efboard*'") == "/etc/efboard"
    assert pi.run("cat /boot/firmware/config.txt") == "arm_64bit=1"
    assert stored_format(pi, DATA) == schema.VERSION
    pi.run(f"rm -r /etc/efboard {DATA}")  # so that the next drill is a first install


def test_only_the_right_go_runs_the_motor_and_a_release_stops_it(rig):
    rig.play_until_home_is_set()
    rig.move("home.go", True)
    assert not rig.relay_turns(True, within_s=2)
    rig.move("home.go", False)
    rig.move("away.go", True)
    assert rig.relay_turns(True, within_s=2)
    for on in (False, True, False):  # the kick is over, and the speed is 60
        assert rig.pin_turns(PINS.speed, on, within_s=5)
    rig.move("away.go", False)
    assert rig.relay_turns(False, within_s=2)
    assert not rig.pin_turns(PINS.speed, True, within_s=2)
    assert rig.service("NRestarts") == "0"


def test_a_frozen_daemon_is_killed_and_its_go_does_not_restart_the_motor(pi, rig):
    rig.play_until_home_is_set()
    frozen = rig.service("MainPID")
    rig.move("away.go", True)
    try:
        assert rig.relay_turns(True, within_s=2)
        pi.run(f"kill -STOP {frozen}")
        assert rig.relay_turns(False, within_s=5)
        assert rig.state()["held"]
        assert rig.service("MainPID") != frozen
        rig.do("resume")
        assert not rig.relay_turns(True, within_s=2)
    finally:
        rig.move("away.go", False)


def test_an_acknowledged_score_outlasts_a_power_cut(pi, rig):
    rig.play_until_home_is_set()
    assert rig.do("set-score", team="away", points=17)["stored"]
    pi.cut_power()
    pi.power_on()
    assert_the_game_plays_on(rig)


def test_a_scale_is_found_when_plugged_in_and_missed_when_pulled_out(pi, rig):
    daemon = rig.service("MainPID")
    for identity in ("first", "second"):
        pi.run(f"sh {INSIDE}/pico.sh plug {identity}")
        rig.state(lambda state, it=identity: state["scale"]["screen"]["identity"] == it)
        assert rig.state()["scale"]["status"] != "absent"
        pi.run(f"sh {INSIDE}/pico.sh unplug")
        rig.state(lambda state: state["scale"]["status"] == "absent")
    assert rig.service("MainPID") == daemon


def test_speech_comes_out_of_the_sound_card(pi, rig):
    rig.configure('[voice]\ndevice = "plughw:CARD=Loopback"\nvolume = 100\n')
    try:
        until(lambda: pi.succeeds("grep RUNNING /proc/asound/Loopback/pcm0p/*/status"), "a stream")
        assert rig.state()["speaker"]["ok"]
        heard = json.loads(pi.run(f"{PYTHON} {INSIDE}/listen.py {rig.token}"))
    finally:
        rig.configure("")
    print(f"\nThe share of each clip that was heard: {heard}")
    # On a busy host the emulator may not keep the card's buffer filled, and drop some of a clip.
    assert heard["SPEAKER_TEST"] > 0.5
    assert heard["SHUTTING_DOWN"] == 0


def test_speed_beside_a_bare_script(pi, rig):
    """It fails if a press is missed. The figures vary with the host, and are only shown."""
    rig.end_any_game()
    pi.run("sync")
    pi.cut_power()
    pi.power_on(stock_kernel=True)  # The targets are for the kernel's own settings.
    rig.state()
    print(f"\n{pi.run(f'python3 {INSIDE}/speed.py', patience_s=INSTALL_S)}")


def test_the_page_shuts_the_pi_down_and_the_game_is_kept(pi, rig):
    rig.play_until_home_is_set()
    rig.do("set-score", team="away", points=17)
    kept = [{"origin": pi.url, "localStorage": [{"name": "efboard.token", "value": rig.token}]}]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        page = browser.new_page(storage_state={"origins": kept})
        page.set_default_timeout(PATIENCE_S * 1000)
        page.goto(f"{pi.url}/rig")
        page.get_by_role("button", name="Shut down", exact=True).click()
        page.get_by_role("button", name="Shut down now").click()
        until(lambda: not pi.is_on, "the power-off")
    pi.power_on()
    assert_the_game_plays_on(rig)
