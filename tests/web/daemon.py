"""The real `efboard run --sim`, in a process of its own."""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from controller.access.tokens import issue_token

ROOT = Path(__file__).parents[2]
RIG_NAME = "rig.test"  # the browser fixture points it at this machine
PATIENCE_S = 60


def until(look, patience_s=PATIENCE_S):
    """Gives what `look` returns, once that is true."""
    deadline_s = time.monotonic() + patience_s
    while not (seen := look()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.03)
    return seen


class Daemon:
    def __init__(self, folder, config="", rules=""):
        folder.mkdir(parents=True, exist_ok=True)
        self.data, self.port, self._errors = folder / "data", 0, folder / "stderr.txt"
        web = "" if "[web]" in config else f'\n[web]\nnames = ["{RIG_NAME}"]\n'
        (folder / "config.toml").write_text(config + web)
        self._options = ["--data", self.data, "--config", folder / "config.toml"]
        if rules:
            (folder / "league.toml").write_text(rules)
            self._options += ["--rules", folder / "league.toml"]
        self.token = issue_token(self.data, "Tests")
        self.start()

    def start(self):
        command = [sys.executable, "-m", "controller.cli", "run", "--sim", "--port", str(self.port)]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                command + self._options, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        for line in self.process.stdout:
            if found := re.search(r"efboard is at http://.+?:(\d+)/", line):
                self.port = int(found[1])
                self.url = f"http://127.0.0.1:{self.port}"
                return
        raise AssertionError(self.errors())

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        """A power cut. `start` brings it back on the same port and data."""
        self.process.kill()
        self.process.communicate(timeout=30)

    def errors(self):
        return self._errors.read_text()

    def request(self, method, path, body=None, token=True, headers=None):
        """Gives the status, and the body: decoded if it is JSON."""
        token = self.token if token is True else token
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, payload, headers)
            response = connection.getresponse()
            raw, is_json = response.read(), "json" in response.headers.get("Content-Type", "")
            return response.status, json.loads(raw) if is_json else raw

    def do(self, command, **keys):
        status, reply = self.request("POST", "/api/commands", {"command": command, **keys})
        assert status == 200, reply
        return reply

    def state(self):
        return self.request("GET", "/api/state")[1]

    def put_on_pan(self, grams):
        """Waits for a scale that has just started to see its empty pan, as an official would."""
        until(lambda: not self.state()["scale"]["screen"]["old_zero"], patience_s=30)
        self.request("POST", "/api/sim/pan", {"grams": grams})
