import time
from pathlib import Path

import click

from controller.cli.client import api_at
from controller.cli.install import root_option, yes_option
from controller.cli.options import PATH
from controller.cli.pair import show_offer
from controller.cli.venue_league import COMMANDS, data_option, opened
from controller.core.errors import UserError
from controller.core.structs import replace
from controller.venue.hub import broker, invitations
from controller.venue.hub.settings import FILE_NAME as SETTINGS_FILE
from controller.venue.hub.settings import default_data_dir, load_hub_settings
from controller.venue.hub.store import PORTS, Store
from controller.web.addresses import loopback_for

ADMISSION_S = 1.0
RELOAD_S = 0.15  # Mosquitto looks for a signal every 0.1 s

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Of its pages. The default is 8090."
)
broker_port_option = click.option(
    "--broker-port", type=click.IntRange(1, 65535), metavar="N", help="The default is 1884."
)


@click.group(commands=list(COMMANDS))
def venue() -> None:
    """Join many tables to one wall and one league."""


@venue.command()
@port_option
@broker_port_option
@data_option
def run(port: int | None, broker_port: int | None, data: Path) -> None:
    """Run the venue's pages, its store and its broker."""
    from controller.app.venue import run_venue

    settings = load_hub_settings(data)
    if port is not None:
        settings = replace(settings, web=replace(settings.web, port=port))
    if broker_port is not None:
        settings = replace(settings, broker=replace(settings.broker, port=broker_port))
    run_venue(settings, data)


@venue.command()
@click.argument("name")
@click.option("--again", is_flag=True, help="Replace the invitation of that name.")
@broker_port_option
@data_option
def invite(name: str, again: bool, broker_port: int | None, data: Path) -> None:
    """Print the [venue] block for one more rig's config, and a code to type in its Settings
    instead. NAME is its table's, on the wall."""
    settings = load_hub_settings(data)
    # A folder that is empty, or has the venue's settings, was made for a venue and is no typo.
    meant = data == default_data_dir() or (data / SETTINGS_FILE).exists()
    meant = meant or (data.is_dir() and not any(data.iterdir()))
    with opened(data, create=meant) as contents:
        latest = contents.store.get("ports", PORTS)
        port = broker_port or (latest.broker if latest else settings.broker.port)
        invitation = invitations.invite(contents, settings, _printable(name), port, again)
        _wait_for_the_broker(data, contents.store)
    click.echo(invitation.config.encode(), nl=False)
    minutes = invitations.CODE_LIFE_S // 60
    click.echo(f"# Or join from its Settings within {minutes} minutes: {invitation.code}", err=True)


@venue.command()
@click.argument("name")
@data_option
def revoke(name: str, data: Path) -> None:
    """Cut a rig off. The results that it has sent are kept."""
    with opened(data) as contents:
        name = invitations.revoke(contents, _printable(name))
        _wait_for_the_broker(data, contents.store)
    click.echo(f"{name} is no longer invited.")


@venue.command()
@data_option
def pair(data: Path) -> None:
    """Show a QR code and a short code that pair one device with the running venue."""
    with opened(data) as contents:
        latest = contents.store.get("ports", PORTS)
    fix = "Start it: efboard venue run"
    if latest is None:
        raise UserError(f"{data}: no venue has run on this data. {fix}")
    host = loopback_for(load_hub_settings(data).web.listen)
    with api_at(host, latest.web, data, "efboard venue pair", fix) as call:
        show_offer(call("POST", "/api/pairing-code"))


@venue.command()
@port_option
def demo(port: int | None) -> None:
    """Play a simulated game day of four tables, on this machine alone. Nothing is kept."""
    from controller.venue.demo.day import run_demo

    run_demo(port)


@venue.command()
@click.option("--data", type=PATH, metavar="DIR", help="The default is your own venue's folder.")
@root_option
@yes_option
def install(data: Path | None, root: Path | None, yes: bool) -> None:
    """Install efboard-venue.service, which runs the venue as you whenever the machine is on."""
    from controller.setup.install.dialogue import machine_at, offer
    from controller.setup.install.venue import plan_venue

    offer(plan_venue(machine_at(root), data, files_only=root is not None), yes, root)


@venue.command()
@root_option
@yes_option
def uninstall(root: Path | None, yes: bool) -> None:
    """Remove the service. The venue's data is kept."""
    from controller.setup.install.dialogue import machine_at, offer
    from controller.setup.install.venue import plan_no_venue

    offer(plan_no_venue(machine_at(root), files_only=root is not None), yes, root)


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _wait_for_the_broker(data: Path, store: Store) -> None:
    """Waits so that a script can count on the change at once, if a venue is running."""
    deadline_s = time.monotonic() + ADMISSION_S
    while (admitted := broker.admitted(data)) and time.monotonic() < deadline_s:
        rigs = store.rigs()
        if admitted.items() > rigs.items() and len(admitted) == len(rigs) + 1:
            time.sleep(RELOAD_S)
            return
        time.sleep(0.02)
