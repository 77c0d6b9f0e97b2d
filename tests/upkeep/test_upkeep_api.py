"""The routes and `efboard selftest`, against a real daemon."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.web.daemon import ROOT, Daemon, until


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    daemon = Daemon(tmp_path_factory.mktemp("rig"))
    yield daemon
    daemon.stop()


def selftest(rig, typed, *options):
    command = [sys.executable, "-m", "controller.cli", "selftest", *options]
    command += ["--data", rig.data, "--port", str(rig.port)]
    return subprocess.run(
        command, cwd=ROOT, input=typed, capture_output=True, text=True, timeout=60
    )


@pytest.mark.long
def test_a_finished_game_and_its_backup_can_be_downloaded(rig):
    rig.do("new-game", kicking="home", home="=Owls")
    assert "A game is on" in selftest(rig, "").stderr
    rig.do("end-game")
    [backup] = until(lambda: rig.request("GET", "/api/backups")[1])
    assert backup["occasion"] == "after-game"
    _, body = rig.request("GET", f"/api/backups/{backup['name']}")
    assert zipfile.ZipFile(io.BytesIO(body)).read("config.toml").startswith(b"\n[web]")
    assert rig.request("GET", "/api/games")[1][0]["home"] == "=Owls"
    assert b"'=Owls" in rig.request("GET", "/api/games/1.csv")[1]
    assert rig.request("GET", "/api/games/2.json")[0] == 400


@pytest.mark.parametrize("path", ["games", "games/1.csv", "backups", "backups/any.zip"])
def test_downloads_need_pairing(rig, path):
    assert rig.request("GET", f"/api/{path}", token=None)[0] == 401


def test_only_a_backup_can_be_fetched_as_one(rig):
    assert rig.request("GET", "/api/backups/..%2Fefboard.db")[0] == 404


def test_the_terminal_guides_and_its_exit_code_tells(rig):
    passed = selftest(rig, "what?\n1\naway\n", "--only", "lamps")
    assert passed.returncode == 0 and "2 pass" in passed.stdout and "Type 1 or 2" in passed.stdout
    failed = selftest(rig, "2\n1\n", "--only", "lamps")
    assert failed.returncode == 1 and "swapped" in failed.stdout


def test_a_terminal_that_goes_away_stops_the_test(rig):
    assert selftest(rig, "", "--only", "lamps").returncode == 2
    assert rig.state()["selftest"]["ended"] == "stopped"
