"""The installer's bundle of compiled code, and the service's way in, which uses it."""

import importlib
import json
import os
import subprocess
import sys
import urllib.request

import pytest

from controller.core import bundle
from tests.upkeep.systemd_stand_in import REPOSITORY, service

WRITE = """
import sys, hal.usb.wiring, hal.usb.bus
from controller.app.bundling import write_bundle

del sys.path[0]  # as under -I
write_bundle(sys.argv[1])
"""
# When a line arrives on its input, it says which modules came from the bundle.
SERVICE = """
import json, sys, threading
from controller.core import bundle
from controller.start import main

def tell():
    if sys.stdin.readline():
        loaders = {name: getattr(one, "__loader__", 0) for name, one in list(sys.modules.items())}
        bundled = {name: type(one).__module__ == bundle.__name__ for name, one in loaders.items()}
        print(json.dumps(bundled), flush=True)

threading.Thread(target=tell, daemon=True).start()
bundle.PATH = sys.argv.pop(1)
main()
"""


@pytest.fixture
def packed(tmp_path, monkeypatch):
    """Gives the source of `playbook.dive`, and a function that imports it as a new start would."""
    source = tmp_path / "packages/playbook/dive.py"
    source.parent.mkdir(parents=True)
    (source.parent / "__init__.py").touch()
    source.write_text("YARDS = 3")
    folders, file = [str(tmp_path / "packages")], tmp_path / "code.bundle"
    monkeypatch.syspath_prepend(folders[0])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))

    def start(search_path=folders):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "meta_path", list(sys.meta_path))
            bundle.use(str(file), search_path)
            try:
                return importlib.import_module("playbook.dive")
            finally:
                sys.modules.pop("playbook")
                sys.modules.pop("playbook.dive", None)

    dive = start()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "modules", {"dive": dive})
        file.write_bytes(bundle.pack(folders))
    return source, start


def change_unseen(source):
    """The source keeps its time and size, so the old value can only come from the bundle."""
    before = source.stat()
    source.write_text("YARDS = 4")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_module_comes_from_the_bundle_and_still_knows_its_file(packed):
    source, start = packed
    change_unseen(source)
    dive = start()
    assert (dive.YARDS, dive.__file__, dive.__package__) == (3, str(source), "playbook")


def test_a_source_that_has_changed_or_gone_is_never_run_from_the_bundle(packed):
    source, start = packed
    change_unseen(source)
    os.utime(source, (0, 0))
    assert start().YARDS == 4
    source.unlink()
    with pytest.raises(ModuleNotFoundError):
        start()


def test_a_new_folder_or_package_puts_the_bundle_out_of_use(packed):
    source, start = packed
    change_unseen(source)
    assert start(["/elsewhere", str(source.parents[1])]).YARDS == 4
    (source.parents[1] / "lgpio.py").touch()
    assert start().YARDS == 4


@pytest.mark.parametrize("keep", [0, 2, 40])
def test_a_damaged_bundle_is_passed_over(packed, tmp_path, keep):
    source, start = packed
    change_unseen(source)
    os.truncate(tmp_path / "code.bundle", keep)
    assert start().YARDS == 4


def as_the_service(folder):
    config = folder / "config.toml"
    config.write_text('hardware = "usb"\n[voice]\ndevice = "none"\n[web]\nport = 0\n')
    words = ["run", "--config", config, "--data", folder / "data"]
    return [sys.executable, "-c", SERVICE, folder / "code.bundle", *words]


def test_the_service_starts_from_the_bundle_with_no_click_and_no_tls(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(REPOSITORY)}
    subprocess.check_call([sys.executable, "-c", WRITE, tmp_path / "code.bundle"], env=environment)
    with service(as_the_service(tmp_path), watchdog_s=60) as rig:
        assert rig.hear() == "READY=1"
        with urllib.request.urlopen(f"http://127.0.0.1:{rig.port()}/api/state") as reply:
            assert json.load(reply)["screen"]["simulated"] is False
        print(file=rig.process.stdin, flush=True)
        bundled = json.loads(rig.process.stdout.readline())
    assert all(bundled[name] for name in ("asyncio", "controller.table.table", "aiohttp.web"))
    assert not bundled.keys() & {"click", "ssl"}


def test_the_service_names_a_data_folder_that_it_cannot_use(tmp_path, capfd):
    (tmp_path / "data").touch()
    with service(as_the_service(tmp_path)) as rig:
        assert rig.process.wait(60) == 2
    assert capfd.readouterr().err.startswith(f"Error: {tmp_path / 'data'}")
