"""Each way in which a Pi is known to go wrong is named, with its fix."""

import contextlib
import json
import os
import shutil
import sqlite3
import time
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.core.programs import Ran
from controller.setup.doctor.boot_file import BootFile
from controller.setup.doctor.unit_file import UnitFile
from controller.setup.install.layout import MOTOR_OFF, UDEV_RULES, UNIT
from tests.setup.doctor.sound_pi import HDMI, SoundPi
from tests.setup.fake_pi import FakePi, snapshot

BOOT = "/boot/firmware/config.txt"
CONFIG = "/etc/efboard/config.toml"
DATABASE = "/var/lib/efboard/efboard.db"
RPI_GPIO = '[pins]\nbackend = "rpi-gpio"'


@pytest.fixture(autouse=True)
def room(monkeypatch):
    """The card's free space, and not that of the machine that runs the tests."""
    usage = SimpleNamespace(free=20 * 10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    return usage


def put(path, text, mode=0o644):
    return lambda pi: pi.put(path, text, mode)


def add(path, text):
    return lambda pi: pi.add(path, text)


def swap(path, old, new):
    return lambda pi: pi.swap(path, old, new)


def remove(path):
    return lambda pi: pi.at(path).unlink()


def chmod(path, mode):
    return lambda pi: pi.at(path).chmod(mode)


def update(part, changes):
    return lambda pi: getattr(pi, part).update(changes)


def answer(command, output, status=0):
    return update("answers", {command: Ran(status, output, output)})


def drop_in(line):
    return put(f"{UNIT}.d/override.conf", f"[Service]\n{line}\n")


def both(*spoilers):
    return lambda pi: [spoil(pi) for spoil in spoilers]


def fault(part, text):
    return lambda pi: pi.state["faults"].update({part: text})


def reinstall(pi):
    pi.install(source=None)


def stopped(pi):
    pi.state = None


def no_scale_read(pi):
    pi.state["scale"]["status"] = "absent"


def newer_database(pi):
    with contextlib.closing(sqlite3.connect(pi.at(DATABASE))) as connection:
        connection.execute("PRAGMA user_version = 999")


def torn_database(pi):
    with pi.at(DATABASE).open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)


def installed_in_the_future(pi):
    os.utime(pi.at(UNIT), (0, time.time() + 10**7))


def rules_at_home(pi):
    pi.put("/home/tech/ours.toml", "")
    pi.put(CONFIG, f'rules = "{pi.at("/home/tech/ours.toml")}"')


real_rpi_gpio = both(
    put(CONFIG, RPI_GPIO), update("libraries", {"RPi.GPIO": "0.7.1", "rpi-lgpio": ""})
)
active_low = put(CONFIG, "[pins]\nrelay_active_high = false")

# fmt: off
FAULTS = [
    # check, status, words in what it says or in its fix, and what is wrong
    ("model", "fail", "32-bit", lambda pi: setattr(pi, "is_64_bit", False)),
    ("model", "warn", "Pi 2", put("/proc/device-tree/model", "Raspberry Pi 2 Model B\0")),
    ("model", "warn", "bullseye", swap("/etc/os-release", "bookworm", "bullseye")),
    ("power", "fail", "Under-voltage now", put("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1")),
    ("power", "fail", "Under-voltage now", answer("get_throttled", "throttled=0x50005")),
    ("power", "fail", "since the Pi started", answer("get_throttled", "throttled=0x50000")),
    ("power", "fail", "since the Pi started", answer("--dmesg", "hwmon1: Undervoltage detected!")),
    ("power", "warn", "hot", put("/sys/class/thermal/thermal_zone0/temp", "83000")),
    ("config", "fail", "relai", put(CONFIG, "[pins]\nrelai = 9")),
    ("config", "fail", "line 1", put(CONFIG, "[pins\n")),
    ("config", "fail", "high while the Pi boots", put(CONFIG, "[pins]\nrelay = 14")),
    ("config", "fail", "gone.toml", put(CONFIG, 'rules = "gone.toml"')),
    ("config", "fail", "50 ms late", put(CONFIG, "[motor]\npwm_hz = 20")),
    ("config", "fail", "cannot see", rules_at_home),
    ("backend", "fail", "No such file", answer("probe.py", "No such file or directory", 127)),
    ("backend", "fail", "empty stub", update("libraries", {"lgpio": "0.0.0.2"})),
    ("backend", "fail", "python3-lgpio", update("libraries", {"lgpio": "", "lgpio_error": "No"})),
    ("backend", "warn", "polled", real_rpi_gpio),
    ("backend", "warn", "does not free the relay", real_rpi_gpio),
    ("backend", "warn", "both", both(real_rpi_gpio, update("libraries", {"rpi-lgpio": "0.6"}))),
    ("backend", "fail", "not installed", both(
        real_rpi_gpio, update("libraries", {"RPi.GPIO": ""}))),
    ("chip", "fail", "no chip", remove("/sys/bus/gpio/devices/gpiochip0/of_node/compatible")),
    ("chip", "fail", "/dev/gpiochip0 is missing", remove("/dev/gpiochip0")),
    ("pins", "fail", "pins.box", swap(BOOT, "#dtparam=spi", "dtparam=spi")),
    ("pins", "fail", "pins.speed", add(BOOT, "dtoverlay=pwm,pin=12,func=4\n")),
    ("pins", "fail", "pins.referee.go", add(BOOT, "dtoverlay=w1-gpio\n")),
    ("pins", "fail", "pins.referee.lamp", add(BOOT, "dtoverlay=hifiberry-dac\n")),
    ("pins", "fail", "pins.box", both(add(BOOT, "enable_uart=1\n"), put(CONFIG, "pins.box = 15"))),
    ("pins", "fail", "pigpiod", put("/proc/412/comm", "pigpiod\n")),
    ("pins", "warn", "may never release", both(active_low, reinstall)),
    ("pins", "warn", "GPIO 17, is on for the first seconds", both(active_low, reinstall)),
    ("pins", "warn", "GPIO 7, is on", both(put(CONFIG, "pins.speed = 7"), reinstall)),
    ("boot", "fail", "lacks strict_gpiod", swap(BOOT, "dtparam=strict", "#dtparam=strict")),
    ("boot", "fail", "lacks strict_gpiod", add(BOOT, "dtparam=audio=on,strict_gpiod=off\n")),
    ("boot", "fail", "lacks strict_gpiod", swap(BOOT, "[all]", "")),
    ("boot", "fail", "not in force yet", lambda pi: pi.put(pi.persists, "Y\n")),
    ("boot", "warn", "full-upgrade", lambda pi: pi.at(pi.persists).unlink()),
    ("boot", "fail", "does not hold off", swap(BOOT, "gpio=12=op,dl,pd\n", "")),
    ("boot", "fail", "does not hold off", add(BOOT, "[pi4]\ngpio=0-27=a2\n")),
    ("boot", "fail", "turns on the config's relay", both(
        add(BOOT, "include more.txt\n"), put("/boot/firmware/more.txt", "gpio=9,16-18=dh"))),
    ("boot", "fail", "turns on the config's relay", active_low),
    ("boot", "fail", "mount", remove(BOOT)),
    ("permissions", "fail", "no user", put("/etc/passwd", "root:x:0:0::/root:/bin/sh\n")),
    ("permissions", "fail", "group gpio", swap("/etc/group", "gpio", "other")),
    ("permissions", "fail", "group dialout", swap("/etc/group", "dialout", "other")),
    ("permissions", "fail", "group audio", swap("/etc/group", "audio", "other")),
    ("permissions", "fail", "/dev/gpiochip0", chmod("/dev/gpiochip0", 0o600)),
    ("permissions", "fail", "/dev/ttyACM0", put("/dev/ttyACM0", "", 0o600)),
    ("permissions", "fail", "chmod 644", chmod(CONFIG, 0o600)),
    ("permissions", "fail", "efboard.db", chmod(DATABASE, 0o644)),
    ("permissions", "warn", "ModemManager", remove(UDEV_RULES)),
    ("disk", "fail", "read-only", swap("/proc/mounts", "rw,noatime", "ro,noatime")),
    ("disk", "fail", "lost at power-off", add("/proc/mounts", "overlayroot / overlay rw 0 0\n")),
    ("database", "fail", "efboard restore", put(DATABASE, "not a database" * 99, 0o660)),
    ("database", "fail", "damaged", torn_database),
    ("database", "fail", "newer efboard", newer_database),
    ("database", "warn", "set aside", put("/var/lib/efboard/efboard.damaged-1.db", "")),
    ("unit", "fail", "Type=notify", swap(UNIT, "Type=notify", "Type=simple")),
    ("unit", "fail", "Remove WatchdogSec from", drop_in("WatchdogSec=1min")),
    ("unit", "fail", "no watchdog", drop_in("WatchdogSec=0")),
    ("unit", "fail", "SIGKILL", swap(UNIT, "WatchdogSignal=SIGKILL", "")),
    ("unit", "fail", "gives up", swap(UNIT, "StartLimitIntervalSec=0", "")),
    ("unit", "fail", "not always restarted", drop_in("Restart=on-failure")),
    ("unit", "fail", "PrivateDevices hides", drop_in("PrivateDevices=true")),
    ("unit", "fail", "ProtectClock hides", drop_in("ProtectClock=yes")),
    ("unit", "fail", "DevicePolicy hides", drop_in("DevicePolicy=closed")),
    ("unit", "fail", "FIFO", drop_in("Environment=LG_WD=/")),
    ("unit", "fail", "GPIO 17 low", drop_in("ExecStopPost=")),
    ("unit", "fail", "GPIO 11 low", put(CONFIG, "pins.relay = 11")),
    ("unit", "fail", "GPIO 17 high", active_low),
    ("unit", "fail", "motor_off.py", remove(MOTOR_OFF)),
    ("watchdog", "warn", "60 s", remove("/etc/systemd/system.conf.d/90-efboard.conf")),
    ("watchdog", "warn", "is off", put(
        "/etc/systemd/system.conf.d/z.conf", "RuntimeWatchdogSec=0")),
    ("service", "fail", "not installed", remove(UNIT)),
    ("service", "fail", "at boot", update("systemd", {"UnitFileState": "disabled"})),
    ("service", "fail", "stopped", both(stopped, update("systemd", {"ActiveState": "inactive"}))),
    ("service", "fail", "does not answer on port 8080", stopped),
    ("service", "fail", "keeps failing: GPIO 17 cannot be used", both(
        stopped,
        update("systemd", {"ActiveState": "activating", "NRestarts": "31"}),
        answer("-u efboard.service", "Starting\nError: GPIO 17 cannot be used\nFailed\n"))),
    ("service", "warn", "Times since boot: 2", update("systemd", {"NRestarts": "2"})),
    ("service", "fail", "simulated", update("state", {"screen": {"simulated": True}})),
    ("speaker", "fail", "No USB speaker", put("/proc/asound/cards", HDMI)),
    ("speaker", "warn", "HDMI port", put(CONFIG, 'voice.device = "plughw:CARD=vc4hdmi0"')),
    ("speaker", "warn", "another card", put(CONFIG, 'voice.device = "hw:0"')),
    ("speaker", "fail", "Close that", fault("speaker", "Another program has it. Close that.")),
    ("scale", "fail", "four wires", fault("scale", "The HX711 is silent. Check its four wires.")),
    ("scale", "fail", "no reading", no_scale_read),
    ("scale", "fail", "MicroPython", both(
        no_scale_read, put("/sys/bus/usb/devices/1-1/idProduct", "0003"))),
    ("scale", "fail", "by-id", both(no_scale_read, put(CONFIG, 'scale.port = "/dev/ttyUSB0"'))),
    ("calibration", "fail", "not been calibrated", update("scale", {"calibration": None})),
    ("calibration", "fail", "4 g read as 4.07 g", update(
        "scale", {"check": {"ok": False, "reference_g": 4.0, "grams": 4.07}})),
    ("faults", "fail", "Release it", fault("motor", "Home's GO is stuck. Release it.")),
    ("hotspot", "warn", "in Settings", put("/boot/firmware/cmdline.txt", "rootwait")),
    ("hotspot", "warn", "radio wifi on", put("/sys/class/rfkill/rfkill0/soft", "1")),
    ("hotspot", "warn", "not set up", answer("NAME connection", "preconfigured\n")),
    ("hotspot", "warn", "NetworkManager", answer("NAME connection", "", 8)),
    ("date", "warn", "before efboard was installed", installed_in_the_future),
]
# fmt: on


@pytest.mark.parametrize(
    ("check", "status", "words", "spoil"), FAULTS, ids=[f"{f[0]}: {f[2]}" for f in FAULTS]
)
def test_the_fault_is_named(tmp_path, check, status, words, spoil):
    pi = SoundPi(tmp_path)
    spoil(pi)
    troubles = pi.troubles()
    assert any(
        (name, found.status) == (check, status) and words in f"{found.detail} {found.fix}"
        for name, found in troubles
    ), troubles
    assert all(found.fix and "could not be checked" not in found.detail for _, found in troubles)


@pytest.mark.parametrize(
    ("model", "chip", "codename"),
    [("3", 0, "bookworm"), ("zero2", 0, "trixie"), ("4", 0, "trixie")]
    + [("5", chip, "bookworm") for chip in (0, 4, 15)],
)
def test_a_sound_rig_passes_every_check_and_is_left_as_it_was(tmp_path, model, chip, codename):
    pi = SoundPi(tmp_path, model, chip=chip, codename=codename)
    before = snapshot(tmp_path)
    report = pi.examine()
    assert [(name, found) for name, found in report if found.status != "ok"] == []
    assert f"/dev/gpiochip{chip}." in dict(report)["chip"].detail
    assert snapshot(tmp_path) == before


def test_it_understands_the_state_of_a_whole_rig(tmp_path, story):
    pi = SoundPi(tmp_path / "pi")
    pi.state = json.loads(json.dumps(story.play("wait 3").state))
    report = dict(pi.examine())
    assert [name for name, _ in pi.troubles()] == ["service"]
    assert "simulated" in report["service"].detail
    assert report["calibration"].detail.startswith("Calibrated with")


def test_rpi_gpio_fails_on_a_pi_5(tmp_path):
    pi = SoundPi(tmp_path, "5")
    real_rpi_gpio(pi)
    assert pi.troubles()[0][1][:2] == ("fail", "RPi.GPIO does not work on a Pi 5.")


def test_another_models_settings_and_a_missing_scale_are_no_fault(tmp_path):
    pi = SoundPi(tmp_path)
    pi.add(BOOT, "[pi5]\ndtparam=spi=on\n[none]\n[pi4]\ngpio=17=dh\n")
    no_scale_read(pi)
    shutil.rmtree(pi.at("/sys/bus/usb"))
    assert pi.troubles() == []


@pytest.mark.parametrize(("free_mb", "status"), [(300, "warn"), (10, "fail")])
def test_a_full_card(tmp_path, room, free_mb, status):
    room.free = free_mb * 10**6
    ((name, found),) = SoundPi(tmp_path).troubles()
    assert (name, found.status) == ("disk", status)


def test_the_installer_fixes_what_doctor_sends_to_it(tmp_path):
    pi = SoundPi(tmp_path)
    both(put(CONFIG, "pins.relay = 11"), remove(MOTOR_OFF), add(BOOT, "gpio=0-27=dh\n"))(pi)
    assert {found.fix.split(" &&")[0] for _, found in pi.troubles()} == {
        "Run: sudo efboard install"
    }
    reinstall(pi)
    assert pi.troubles() == []


def test_a_check_that_breaks_does_not_stop_the_rest(tmp_path):
    pi = SoundPi(tmp_path)
    both(answer("probe.py", "gibberish"), put("/proc/asound/cards", ""))(pi)
    assert [name for name, _ in pi.troubles()] == ["backend", "speaker"]


def test_any_text_can_be_read_as_a_boot_file_or_a_unit(tmp_path):
    pi = FakePi(tmp_path)
    words = ["gpio=", "dtparam=", "dtoverlay=pwm,pin=", "include ", "config.txt", "Key=", "17"]
    pieces = st.sampled_from([*words, *"[]=,-\n\\\0²"]) | st.text(max_size=4)

    @settings(max_examples=150)
    @given(st.lists(pieces).map("".join))
    def read(text):
        pi.put(BOOT, f"{text}\n\n[all]\ngpio=17=op,dl\nKey=1min 2s\n")
        boot_file = BootFile(pi)
        assert boot_file.pin(17) == ("op", "dl")
        assert all(isinstance(gpio, int) for gpio in boot_file.taken_pins())
        assert UnitFile(pi, boot_file.path, []).seconds("Key") == 62

    read()
