"""The log that survives a power cut, and the report that a tech downloads."""

import logging
import signal
from unittest.mock import Mock

import pytest

from controller.access.tokens import issue_token
from controller.upkeep import log_file
from tests.web.conftest import daemon, new_daemon  # noqa: F401
from tests.web.daemon import until

PASSWORD = "correct horse battery"


def test_the_log_is_bounded_and_keeps_the_latest_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(log_file, "MOST_BYTES", 1000)
    monkeypatch.setattr(log_file, "faulthandler", Mock())  # pytest has its own
    monkeypatch.setattr(logging.root, "handlers", [])
    with log_file.logging_to(tmp_path):
        for number in range(100):
            logging.getLogger("controller.test").info("Line %d.", number)
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2000
    assert "Line 99." in log_file.read_log(tmp_path)


@pytest.mark.long
def test_the_report_tells_of_a_crash_and_holds_no_secret(daemon):  # noqa: F811
    daemon.do("sim-fault", fault="no-hx711")
    until(lambda: "HX711" in log_file.read_log(daemon.data))
    daemon.process.send_signal(signal.SIGSEGV)
    daemon.process.communicate(timeout=30)
    daemon.start()
    assert b"ok    faults" in daemon.request("GET", "/api/report")[1]  # its doctor finds the rig
    with (daemon.data.parent / "config.toml").open("a") as config:
        config.write(f'[venue]\npassword = "{PASSWORD}"\n[a mistake')
    (daemon.data / "settings.json").write_text('{"venue":{"password":"from-the-page"}}')
    with (daemon.data / log_file.NAME).open("a") as log:
        log.write(f"An error that quotes {PASSWORD}, from-the-page and {daemon.token}.\n")

    status, body = daemon.request("GET", "/api/report")
    text = body.decode()
    assert status == 200 and "FAIL  config" in text
    assert "HX711" in text and "Segmentation fault" in text
    assert "An error that quotes [hidden], [hidden] and [hidden]." in text
    official = issue_token(daemon.data, role="official")
    assert daemon.request("GET", "/api/report", token=official)[0] == 403
