from pathlib import Path

import click

from controller.app.running import run_rig
from controller.cli.options import config_option, data_option, rules_option


@click.command()
@click.option("--sim", is_flag=True, help="Simulate the hardware, and serve a page to work it.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The default is 8080.")
@data_option
@config_option
@rules_option
def run(sim: bool, port: int | None, data: Path, config: Path | None, rules: str | None) -> None:
    """Run the rig. Exits 1 if it stops with play that it could not save."""
    run_rig(sim, port, data, config, rules)
