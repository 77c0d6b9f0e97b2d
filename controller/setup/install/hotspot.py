"""The rig's own Wi-Fi network."""

import re
import secrets
import uuid
from pathlib import Path

from msgspec import Struct

from controller.config.toml_file import load_toml
from controller.core.errors import UserError
from controller.setup.install.boot import config_txt
from controller.setup.install.layout import COUNTRY
from controller.setup.install.machine import Machine
from controller.web.ports import HOTSPOT_ADDRESS, SIGN_IN_ADDRESS

SET_COUNTRY = "Choose it in Settings, under Wi-Fi."
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


class Hotspot(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    password: str


def new_hotspot() -> Hotspot:
    def four() -> str:
        return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(4))

    return Hotspot(f"efboard-{four()}", f"{four()}-{four()}-{four()}")


def load_hotspot(path: Path) -> Hotspot:
    hotspot = load_toml(path, Hotspot)
    if not re.fullmatch(r"[A-Za-z0-9 '._-]{1,32}", hotspot.name):
        raise UserError(
            f"{path}: name cannot be a network's name. Use 1 to 32 plain letters, digits, spaces "
            "and ' . _ -"
        )
    if not re.fullmatch(r"[ -~]{8,63}", hotspot.password):
        raise UserError(
            f"{path}: password cannot be a Wi-Fi password. Use 8 to 63 characters, with no accents."
        )
    return hotspot


def settings_text(hotspot: Hotspot) -> str:
    return f"""\
# The Wi-Fi network that the rig makes where it finds no known one.
# After a change, run `sudo efboard install`, reboot, and print a new card: sudo efboard card
name = "{hotspot.name}"
password = "{hotspot.password}"
"""


def profile_text(hotspot: Hotspot) -> str:
    """NetworkManager's keyfile: plain WPA2 on 2.4 GHz, which every Pi and every phone can do."""
    security = f"""\
[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={escaped(hotspot.password)}

"""
    heading = "# `efboard install` writes this afresh from /etc/efboard/hotspot.toml.\n"
    return heading + _profile("efboard-hotspot", hotspot.name, security)


def open_profile_text(hotspot: Hotspot) -> str:
    """Its name differs, because a phone will not join a network whose security has changed."""
    heading = "# A new card uses this hotspot, which has no password, until the rig is set up.\n"
    return heading + _profile("efboard-setup", f"{hotspot.name}-setup", "")


def _profile(profile: str, name: str, security: str) -> str:
    # Left to itself, NetworkManager may pick channel 13, on which the hotspot cannot start until
    # a country allows it. Every country allows these, and a hall's rigs spread over the three.
    channel = (1, 6, 11)[sum(name.encode()) % 3]
    return f"""\
[connection]
id={profile}
uuid={uuid.uuid5(uuid.NAMESPACE_OID, profile)}
type=wifi
autoconnect=false

[wifi]
mode=ap
band=bg
channel={channel}
ssid={escaped(name)}
powersave=2

{security}[ipv4]
method=shared
address1={HOTSPOT_ADDRESS}/24
route1={SIGN_IN_ADDRESS}/32
route1_options=type=local

[ipv6]
method=disabled
"""


def wifi_country(machine: Machine) -> str | None:
    """Raspberry Pi OS keeps the radio off until this is set."""
    for path in (config_txt(machine).with_name("cmdline.txt"), COUNTRY, "/proc/cmdline"):
        if found := re.search(r"cfg80211[. ]ieee80211_regdom=([A-Za-z]{2})\b", machine.word(path)):
            return found[1].upper()
    return None


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace(" ", "\\s")
