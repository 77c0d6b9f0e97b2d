"""Times the service and a bare gpiozero script by turns, on the same simulated header."""

import contextlib
import os
import random
import statistics
import subprocess
import time
import urllib.request
from collections import defaultdict
from pathlib import Path

STARTS, ROUNDS, PRESSES, SETTLE_S, IDLE_S = 11, 3, 40, 8, 8
GO, RELAY = 5, 17
HEADER = next(Path("/sys/bus/gpio/devices").glob("*/sim_gpio0")).parent
CHIP = HEADER.name.removeprefix("gpiochip")
COPY_BUTTON_TO_RELAY = f"""
import gpiozero, gpiozero.pins.lgpio, signal
gpiozero.Device.pin_factory = gpiozero.pins.lgpio.LGPIOFactory({CHIP})
relay, button = gpiozero.DigitalOutputDevice({RELAY}), gpiozero.Button({GO})
button.when_pressed = relay.on
button.when_released = relay.off
print("ready", flush=True)
signal.pause()
"""
# The same unit and libraries, with none of the rig's own work. No start can be quicker than this.
ONLY_THE_LIBRARIES = """
import gc, os, sys
from controller.core import bundle
gc.disable()
bundle.use(bundle.PATH, sys.path[1:])
sys.modules["ssl"] = None
import asyncio, gpiod, lgpio, logging.handlers, msgspec, socket, sqlite3, tomllib
port = socket.create_server(("", 8080))
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
import miniaudio, serial
from aiohttp import web
async def answer(request):
    return web.Response()
app = web.Application()
app.router.add_get("/api/state", answer)
web.run_app(app, sock=port)
"""


def systemctl(*words):
    return subprocess.check_output(["systemctl", *words], text=True)


def add_the_empty_unit():
    Path("/run/empty.py").write_text(ONLY_THE_LIBRARIES)
    python = Path("/opt/efboard/current").resolve() / "bin/python"
    change = f"[Service]\nWatchdogSec=0\nExecStart=\nExecStart={python} /run/empty.py\n"
    Path("/run/systemd/system/empty.service").write_text(systemctl("cat", "efboard") + change)
    systemctl("daemon-reload")


@contextlib.contextmanager
def service(took, unit="efboard"):
    with timing(took["start to first answer"]):
        with timing(took["start to ready"]):
            systemctl("start", unit)
        urllib.request.urlopen("http://127.0.0.1:8080/api/state").close()
    yield int(systemctl("show", "--value", "--property", "MainPID", unit))
    systemctl("stop", unit)


@contextlib.contextmanager
def bare_script(took):
    python = ["/opt/efboard/current/bin/python", "-c", COPY_BUTTON_TO_RELAY]
    with timing(took["start to first answer"]), timing(took["start to ready"]):
        script = subprocess.Popen(python, stdout=subprocess.PIPE, cwd="/tmp")
        assert script.stdout.readline()
    with script:
        try:
            yield script.pid
        finally:
            script.kill()


@contextlib.contextmanager
def timing(times_s):
    began_s = time.perf_counter()
    yield
    times_s.append(time.perf_counter() - began_s)


def processor_s(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def measure(pid, took):
    time.sleep(SETTLE_S)
    before_s = processor_s(pid)
    time.sleep(IDLE_S)
    took["idle processor, each second"].append((processor_s(pid) - before_s) / IDLE_S)
    moves = {"press to relay on": (b"pull-down", b"1"), "release to relay off": (b"pull-up", b"0")}
    with (
        open(HEADER / f"sim_gpio{GO}/pull", "wb", buffering=0) as button,
        open(HEADER / f"sim_gpio{RELAY}/value", "rb", buffering=0) as relay,
    ):
        for name, (pull, level) in [*moves.items()] * PRESSES:
            deadline_s = time.monotonic() + 5
            with timing(took[name]):
                os.pwrite(button.fileno(), pull, 0)
                while os.pread(relay.fileno(), 1, 0) != level:
                    assert time.monotonic() < deadline_s, f"{name}: it never happened"
                    time.sleep(0.0002)
            time.sleep(random.uniform(0.15, 0.2))


ours, bare, empty = (defaultdict(list) for _ in range(3))
systemctl("stop", "efboard")
add_the_empty_unit()
for start in range(STARTS):
    for program, took in ((service, ours), (bare_script, bare)):
        with program(took) as pid:
            if start < ROUNDS:
                measure(pid, took)
    with service(empty, "empty"):
        pass
systemctl("start", "efboard")
print(f"{'Median, in ms':30}{'efboard':>10}{'bare':>10}{'ratio':>8}")
for label, took in (("", ours), ("empty: ", empty)):
    for name in took:
        took_s, bare_s = statistics.median(took[name]), statistics.median(bare[name])
        print(f"{label + name:30}{took_s * 1000:10.1f}{bare_s * 1000:10.1f}{took_s / bare_s:8.2f}")
