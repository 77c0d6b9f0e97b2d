"""The virtual Pi from outside: its card, its power and a root shell."""

import contextlib
import hashlib
import shutil
import socket
import subprocess
import time
from pathlib import Path

import platformdirs

BUILD = Path(__file__).with_name("build.sh")
FOLDER = platformdirs.user_cache_path("efboard-pi")
BOARD = ["-machine", "virt,gic-version=3", "-cpu", "cortex-a72", "-smp", "2", "-m", "2048"]
BOARD += ["-display", "none"]
# Emulating page-table isolation at each system call nearly doubles a drill's time.
QUICK_KERNEL = "kpti=0"
PATIENCE_S = 240  # everything takes some 25 times as long as on the host
INSTALL_S = 1800


def until(holds, what, patience_s=PATIENCE_S, pause_s=0.5):
    deadline_s = time.monotonic() + patience_s
    while not (found := holds()):
        assert time.monotonic() < deadline_s, f"{what}: not within {patience_s} s"
        time.sleep(pause_s)
    return found


def build():
    """Once, and again whenever the script changes."""
    stamp, recipe = FOLDER / "recipe", hashlib.sha256(BUILD.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != recipe:
        shutil.rmtree(FOLDER, ignore_errors=True)
        subprocess.run(["bash", BUILD, FOLDER, *BOARD], check=True)
        stamp.write_text(recipe)


class VirtualPi:
    """It reaches no network. SSH and the rig's port are forwarded from this machine's loopback."""

    @property
    def is_on(self):
        with contextlib.suppress(OSError), self._monitor():
            return True
        return False

    @property
    def url(self):
        return (FOLDER / "url").read_text()

    def insert_blank_card(self):
        self.cut_power()
        subprocess.run(["cp", "--sparse=always", "blank.img", "card.img"], cwd=FOLDER, check=True)
        (FOLDER / "url").unlink(missing_ok=True)

    def power_on(self, stock_kernel=False):
        self.switch_on(stock_kernel)
        until(lambda: self.succeeds("true"), f"the boot (see {FOLDER}/console.log)")
        self.attempt("systemctl is-system-running --wait")

    def switch_on(self, stock_kernel=False):
        with (
            socket.create_server(("127.0.0.1", 0)) as one,
            socket.create_server(("127.0.0.1", 0)) as other,
        ):
            ssh_port, web_port = one.getsockname()[1], other.getsockname()[1]
        if (FOLDER / "url").exists():  # a browser keeps its pairing for one port
            web_port = self.url.rpartition(":")[2]
        (FOLDER / "url").write_text(f"http://127.0.0.1:{web_port}")
        (FOLDER / "ssh_config").write_text(
            f"HostName 127.0.0.1\nPort {ssh_port}\nUser root\nIdentityFile {FOLDER}/key\n"
            "StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\nLogLevel error\n"
            "BatchMode yes\nConnectTimeout 30\n"
            f"ControlMaster auto\nControlPath {FOLDER}/ssh-%p\nControlPersist yes\n"
        )
        forwards = f"hostfwd=tcp:127.0.0.1:{ssh_port}-:22,hostfwd=tcp:127.0.0.1:{web_port}-:8080"
        options = {
            "-dtb": "pi.dtb",
            "-kernel": "vmlinuz",
            "-initrd": "initrd",
            "-append": "console=ttyAMA0 rw" + ("" if stock_kernel else f" {QUICK_KERNEL}"),
            "-drive": "file=card.img,format=raw,if=virtio",
            "-netdev": f"user,id=cable,restrict=on,{forwards}",
            "-device": "virtio-net-pci,netdev=cable,romfile=",
            "-serial": "file:console.log",
            "-monitor": "unix:monitor,server,nowait",
        }
        words = [word for option in options.items() for word in option]
        qemu = ["qemu-system-aarch64", *BOARD, *words, "-daemonize"]
        subprocess.run(qemu, cwd=FOLDER, check=True)

    def cut_power(self):
        """Whatever the guest had not written to its card is lost."""
        if self.is_on:
            with self._monitor() as monitor:
                monitor.sendall(b"quit\n")
                until(lambda: not monitor.recv(4096), "QEMU's exit")
            until(lambda: not self.is_on, "QEMU's exit")

    def attempt(self, command, stdin=b"", patience_s=PATIENCE_S):
        """Its status, and all that it printed."""
        ssh = ["ssh", "-F", FOLDER / "ssh_config", "rig", f"exec 2>&1; {command}"]
        ran = subprocess.run(ssh, input=stdin, capture_output=True, timeout=patience_s)
        return ran.returncode, (ran.stdout + ran.stderr).decode(errors="replace").strip()

    def succeeds(self, command):
        return self.attempt(command)[0] == 0

    def run(self, command, stdin=b"", patience_s=PATIENCE_S):
        status, output = self.attempt(command, stdin, patience_s)
        assert status == 0, f"{command}\n{output}"
        return output

    def unpack(self, tar, folder):
        self.run(f"rm -rf {folder} && mkdir -p {folder} && tar -xmC {folder}", tar)

    @contextlib.contextmanager
    def _monitor(self):
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(str(FOLDER / "monitor"))
            yield monitor
