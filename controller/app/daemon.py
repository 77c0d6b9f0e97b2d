"""`efboard run`: the rig in real time, with its threads, its signals and its server."""

import asyncio
import contextlib
import gc
import importlib
import logging
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from controller.app.features import RIG_PLAY, RIG_SET_UP
from controller.app.rig import Rig
from controller.app.without_tls import without_tls
from controller.core.errors import UserError
from controller.core.feature import Environment
from controller.football.rules import Rules
from controller.settings.schema import Settings
from controller.settings.sources import Sources
from controller.store.database import Database
from controller.store.journal import JournalThread
from controller.store.staging import Trial
from controller.upkeep.log_file import logging_to
from controller.web.addresses import reachable_at
from controller.web.loop import new_loop
from controller.web.ports import keep_open, open_ports
from hal import Hardware, PinsUnavailable, open_hardware, open_usb_hardware
from hal.loop_scheduler import LoopScheduler

log = logging.getLogger(__name__)

# A release waits for the interpreter's lock, which a busy thread keeps for 5 ms by default.
SWITCH_INTERVAL_S = 0.0002
LAST_REPLY_S = 0.1  # The command that asked for a restart has this long to answer.
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


class Launch(NamedTuple):
    settings: Settings
    rules: Rules
    data_dir: Path
    config_file: Path | None
    simulated: bool
    trial: Trial
    sources: Sources | None = None
    motor_off: bool = False  # It stays off for the whole of this run.


class Ending(NamedTuple):
    stored_all: bool
    restart: bool
    port: int


def run_daemon(launch: Launch, on_ready: Callable[[Rig], None] = lambda rig: None) -> Ending:
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    with logging_to(launch.data_dir):
        try:
            with asyncio.Runner(loop_factory=new_loop) as runner:
                return runner.run(_run(launch, on_ready))
        except PinsUnavailable as error:
            raise UserError(str(error)) from None


async def _run(launch: Launch, on_ready: Callable[[Rig], None]) -> Ending:
    settings, rules, data_dir, config_file, simulated, trial, sources, motor_off = launch
    loop = asyncio.get_running_loop()
    scheduler = LoopScheduler(loop)
    stopping, restarting = asyncio.Event(), asyncio.Event()
    async with contextlib.AsyncExitStack() as stack:
        hardware, given = (_simulated if simulated else _real)(settings, scheduler)
        # Locked before any pin is claimed, so that a second daemon cannot disturb the first.
        database = Database(data_dir)
        stack.callback(database.close)
        motor = settings.motor
        panel = hardware.panel(max_run_s=motor.max_run_s, pwm_hz=motor.pwm_hz)
        try:
            if motor_off:
                panel.motor.shut_down()
            if sources:
                given[Sources] = sources

            def restart() -> None:
                restarting.set()
                keep_open(ports)
                loop.call_later(LAST_REPLY_S, stopping.set)

            def stop() -> None:
                restarting.clear()
                panel.motor.shut_down()
                stopping.set()

            for number in STOP_SIGNALS:
                loop.add_signal_handler(number, stop)
            environment = Environment(data_dir, config_file, simulated)
            rig = Rig(hardware, panel, database, settings, rules, environment, given=given)
            rig.lifecycle.restart_wanted.connect(restart)
            rig.faults.set("change", trial.failure, pages=("rig",))
            ports = stack.enter_context(open_ports(settings.web, simulated))
            serving = await stack.enter_async_context(contextlib.AsyncExitStack())
            writing = stack.enter_context(contextlib.ExitStack())
            stack.callback(rig.close)
            rig.start()
            log.info("Started.")
            address = ports.address
            found = reachable_at(*address)
            print(f"efboard is at {' and '.join(found)}", flush=True)
            await asyncio.to_thread(rig.load_the_rest, RIG_PLAY)
            rig.add_the_rest(RIG_PLAY)
            writer = JournalThread(rig.journal)
            writing.callback(writer.stop)
            on_ready(rig)
            # Play does not wait for what follows, and requests wait for it in the ports' queues.
            with without_tls():
                await asyncio.to_thread(rig.load_the_rest, RIG_SET_UP)
                rig.add_the_rest(RIG_SET_UP)
                await asyncio.to_thread(importlib.import_module, "controller.app.site")
            from controller.app.site import serve

            await serving.enter_async_context(serve(rig, ports))
            await asyncio.to_thread(trial.succeed)
            gc.freeze()  # a full collection of all that start-up made would hold up a release
            gc.enable()
            await stopping.wait()
        finally:
            panel.motor.shut_down()
    return Ending(writer.stored_all, restarting.is_set(), address[1])


def _real(settings: Settings, scheduler: LoopScheduler) -> tuple[Hardware, dict[object, object]]:
    if settings.hardware == "usb":
        return open_usb_hardware(scheduler=scheduler), {}
    return open_hardware(settings.pins, scheduler), {}


def _simulated(
    settings: Settings, scheduler: LoopScheduler
) -> tuple[Hardware, dict[object, object]]:
    """The simulator's feature is also given the world around the hardware."""
    from hal.sim.devices import SimDevices  # a real rig loads no simulation
    from hal.sim.world import SimWorld

    world = SimWorld(settings.wiring, scheduler, virtual=False)
    return SimDevices(world, scheduler), {SimWorld: world}
