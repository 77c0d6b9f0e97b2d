"""The real venue, Mosquitto and rigs, each in a process of its own and on loopback alone."""

import json
import os
import queue
import re
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import paho.mqtt.client as mqtt
from click.testing import CliRunner

from controller.access.tokens import issue_token
from controller.cli import main
from tests.web.daemon import PATIENCE_S, RIG_NAME, ROOT, Daemon, until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def venue_command(data, *arguments):
    return CliRunner().invoke(main, ["venue", *map(str, arguments), "--data", str(data)])


class Venue(Daemon):
    def __init__(self, folder, broker=None):
        """`broker` is the text of a [broker] table, for one that exists."""
        self.data, self._errors = folder / "data", folder / "stderr.txt"
        self.data.mkdir(parents=True)
        self.port, self.broker_port = 0, free_port()
        broker = broker or f"port = {self.broker_port}"
        web = f'listen = "127.0.0.1"\nnames = ["{RIG_NAME}"]'
        (self.data / "venue.toml").write_text(f"[web]\n{web}\n[broker]\n{broker}\n")
        self.token = issue_token(self.data, "Tests")
        self.start()

    def start(self):
        command = [sys.executable, "-m", "controller.cli", "venue", "run", "--port", str(self.port)]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*command, "--data", self.data],
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        found = re.search(r"http://.+?:(\d+)/", self.process.stdout.readline())
        assert found, self.errors()
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def broker_pid(self):
        """Of its child, or None between two of them."""
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                pid, name, state, parent, *_ = stat.read_text().split()
            except OSError:
                continue
            if (name, parent) == ("(mosquitto)", str(self.process.pid)) and state != "Z":
                return int(pid)
        return None

    def signal_broker(self, number):
        os.kill(until(lambda: self.broker_pid), number)

    def invite(self, name):
        ran = venue_command(self.data, "invite", name)
        assert ran.exit_code == 0, ran.output
        return ran.stdout

    def get(self, route):
        status, body = self.request("GET", f"/api/{route}", token=None)
        assert status == 200, body
        return body

    def table(self, name):
        return next(one for one in self.get("venue")["tables"] if one["name"] == name)

    def scores(self):
        keys = ("home", "away", "home_score", "away_score")
        return [tuple(result[key] for key in keys) for result in self.get("venue")["results"]]


class Speaker:
    """A plain MQTT client with a rig's invitation, which says whatever a test tells it to."""

    def __init__(self, invitation):
        login = tomllib.loads(invitation)["venue"]
        self.name, self.heard, answers = login["name"], [], queue.Queue()
        client = self.client = mqtt.Client(
            mqtt.CallbackAPIVersion.VERSION2, reconnect_on_failure=False
        )
        client.username_pw_set(self.name, login["password"])
        client.on_connect = lambda *told: answers.put(not told[3].is_failure)
        client.on_message = lambda *told: self.heard.append((told[2].topic, told[2].payload))
        client.connect(login["host"], login["port"])
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.loop_start()
        self.admitted = answers.get(timeout=PATIENCE_S)
        client.subscribe("#")

    def say(self, kind, message, rig=None, retain=False):
        payload = message if isinstance(message, bytes) else json.dumps({"version": 2} | message)
        self.client.publish(f"efboard/rigs/{rig or self.name}/{kind}", payload, retain=retain)

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()


def result(id_, home, away, home_score, away_score, **more):
    scores = {"home": home, "away": away, "home_score": home_score, "away_score": away_score}
    return {"id": id_, "mark": "m", "status": "final", "winner": None} | scores | more


def play(rig, home, away, home_score, away_score, **more):
    rig.do("new-game", kicking="away", speed=60, home=home, away=away, **more)
    set_score(rig, home_score, away_score)
    rig.do("end-game")


def set_score(rig, home_score, away_score):
    for team, points in (("home", home_score), ("away", away_score)):
        if rig.state()["score"][team] != points:
            rig.do("set-score", team=team, points=points)
