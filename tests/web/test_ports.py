"""Port 80 on an installed rig, and requests that arrive before the server has loaded."""

import functools
import http.client
import json
import re
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from controller.app.rig import Rig
from controller.core.shipped import shipped_folder
from controller.simulator.hardware import SimHardware
from controller.simulator.voice_output import SimOutput
from controller.web.addresses import local_name
from controller.web.ports import FRONT_PORT_VARIABLE, SIGN_IN_ADDRESS, open_ports
from controller.web.settings import WebSettings
from tests.upkeep.systemd_stand_in import service
from tests.web.daemon import ROOT
from tests.web.in_process import on_a_loop, served

# The daemon, with a server that does not load until a line arrives on its input.
SLOW_TO_SERVE = """
import sys
from controller.cli import main

class Wait:
    def find_spec(name, *_):
        if name == "aiohttp":
            sys.stdin.readline()

sys.meta_path.insert(0, Wait)
main(["run", "--sim", "--port", "0", "--data", sys.argv[1]])
"""
# The missing config stops it before it opens a pin.
LOADING = """
import contextlib, importlib, sys, click
from controller.cli import main

with contextlib.suppress(click.ClickException):
    main(["run", "--data", sys.argv[1], "--config", sys.argv[1] + "/none"], standalone_mode=False)
from controller.app import features
import hal.gpio.backends, hal.gpio.wiring

loaded = features.load(features.RIG_FIRST)
print(*sys.modules)
loaded += features.load(set(features.RIG_PLAY) - {"simulator", "venue.link"})
print(*sys.modules)
loaded += features.load(set(features.RIG_SET_UP) - {"setup.first_start"})
for name in ["controller.app.site", *(feature.routes for feature in loaded if feature.routes)]:
    importlib.import_module(name)
print(*sys.modules)
"""


@pytest.fixture
def front(monkeypatch):
    """A port that stands in for 80."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    monkeypatch.setenv(FRONT_PORT_VARIABLE, str(port))
    return port


async def visit(rig, port, host, path):
    address = f"http://127.0.0.1:{port}{path}"
    async with rig.session.get(address, headers={"Host": host}, allow_redirects=False) as reply:
        return reply.status, reply.headers.get("Location")


@on_a_loop
async def test_an_address_with_no_port_leads_to_the_page(tmp_path, front):
    async with served(tmp_path) as rig:
        name, port = local_name(), rig.site.port
        assert await visit(rig, front, name, "/") == (302, f"http://{name}:{port}/")
        there = f"http://10.42.0.1:{port}/scoreboard?a=b%20c"
        assert await visit(rig, front, "10.42.0.1", "/scoreboard?a=b%20c") == (302, there)
        assert await visit(rig, front, name, "/api/state") == (200, None)
        assert await visit(rig, front, "elsewhere.example", "/api/state") == (403, None)
        assert await visit(rig, port, f"{name}:{port}", "/") == (200, None)


@on_a_loop
async def test_a_phone_that_looks_for_the_internet_is_led_to_the_page(tmp_path, front, monkeypatch):
    monkeypatch.setattr("controller.web.redirects.SIGN_IN_ADDRESS", "127.0.0.1")
    async with served(tmp_path) as rig:
        page = f"http://10.42.0.1:{rig.site.port}/"
        for path in ("/generate_204", "/api/state"):
            assert await visit(rig, front, "check.example", path) == (302, page)
        assert await visit(rig, front, local_name(), "/api/state") == (200, None)


def test_the_hotspots_names_lead_to_the_sign_in_address():
    text = (shipped_folder("systemd") / "hotspot-names.conf").read_text()
    assert set(re.findall(r"(?m)^address=.*/(.*)$", text)) == {SIGN_IN_ADDRESS}


def test_the_rig_starts_though_another_program_has_the_front_port(front, caplog):
    with socket.create_server(("127.0.0.1", front)), open_ports(WebSettings(0), True) as ports:
        assert ports.front is None
    assert f"Port {front} cannot be used" in caplog.text


def test_the_front_port_may_be_the_main_one(front, caplog):
    with open_ports(WebSettings(front), True) as ports:
        assert (ports.address[1], ports.front, caplog.text) == (front, None, "")


def test_the_rig_is_ready_before_its_server_loads_and_answers_what_came_meanwhile(tmp_path):
    with service([sys.executable, "-c", SLOW_TO_SERVE, tmp_path]) as daemon:
        assert daemon.hear() == "READY=1"
        with closing(http.client.HTTPConnection("127.0.0.1", daemon.port(), timeout=60)) as early:
            early.request("GET", "/api/state")
            assert [daemon.hear(), daemon.hear()] == ["WATCHDOG=1"] * 2
            print(file=daemon.process.stdin, flush=True)
            assert json.load(early.getresponse())["motor"] is False


def test_start_up_loads_nothing_that_the_buttons_or_the_first_page_do_not_need(tmp_path):
    said = subprocess.check_output([sys.executable, "-c", LOADING, tmp_path], cwd=ROOT, text=True)
    by_ready, by_the_voice, by_the_first_page = (set(line.split()) for line in said.splitlines())
    assert {"asyncio", "controller.table.table"} <= by_ready
    assert not by_ready & {"aiohttp", "controller.weighing.feature", "controller.voice.voice"}
    assert not by_ready & {"ssl", "shutil", "tempfile", "json", "hashlib", "pkgutil"}
    assert "controller.voice.voice" in by_the_voice
    assert not by_the_voice & {"ssl", "controller.settings.changing", "controller.setup.computer"}
    assert not by_the_first_page & {"jinja2", "miniaudio", "gpiozero", "zeroconf", "aiomqtt"}
    assert not by_the_first_page & {"openpyxl", "segno", "importlib.metadata", "difflib"}


def test_the_voice_starts_only_when_every_feature_for_play_is_built(story, monkeypatch):
    last_part, order = SimHardware.__init__, []

    def build(*parts, **named):
        last_part(*parts, **named)
        order.append("built")

    monkeypatch.setattr(SimHardware, "__init__", functools.wraps(last_part)(build))
    monkeypatch.setattr(SimOutput, "start", lambda output: order.append("started"))
    story.play("restart")
    assert order == ["built", "started"]


def test_a_go_works_before_the_rest_has_loaded_and_the_scale_then_knows_of_it(story, monkeypatch):
    add_the_rest = Rig.add_the_rest

    def press_first(rig):
        story.sim.world.board.set_button("home.go", True)
        story.sim.time.advance(0.05)
        assert rig.panel.motor.on
        add_the_rest(rig)

    monkeypatch.setattr(Rig, "add_the_rest", press_first)
    story.play("restart; weigh 3.9; wait 3; expect motor true; expect scale.status motor")
    story.play("up home go; expect motor false; wait 5; expect scale.verdict pass")
