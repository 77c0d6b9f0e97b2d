"""The simulated hardware around a daemon. It outlives a power cut, as the real thing does."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

from hal.gpio.pinout import Pinout
from hal.scheduler import Scheduler
from hal.sim.board import SimBoard
from hal.sim.pins import SimPins

T = TypeVar("T")


class SimWorld:
    def __init__(self, rig: Pinout | Literal["usb"], scheduler: Scheduler, virtual: bool) -> None:
        self.scheduler = scheduler
        self.virtual = virtual  # in virtual time there are no threads, sockets or sound cards
        # `board` has the buttons, the lamps and the motor's outputs of either kind of rig.
        self.board: SimBoard
        self.usb = None
        if rig == "usb":
            from hal.sim.usb import SimUsb  # a wired rig starts without the USB drivers

            self.board = self.usb = SimUsb(scheduler)
        else:
            self.board = SimPins(rig, scheduler)
        self._devices: dict[object, Any] = {}

    def device(self, make: Callable[["SimWorld"], T]) -> T:
        """This world's one device of that class, made when it is first wanted."""
        if make not in self._devices:
            self._devices[make] = make(self)
        return cast(T, self._devices[make])
