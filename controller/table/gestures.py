"""Turns buttons going down and up into the taps and long presses that the rules know."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from controller.core.signals import Signal
from controller.football.events import (
    BoxPress,
    CountYards,
    Event,
    HeldNext,
    LongPress,
    Press,
    Release,
)
from controller.football.history import Change
from controller.football.menu import may_be_open
from controller.football.phases import Phase
from controller.football.state import Dice, State
from controller.table.handheld_menu import HandheldMenu
from hal import ButtonEvent
from hal.names import BOX, HANDHELD_INPUTS, HANDHELDS, Button, Who, input_name
from hal.panel.debounce import RELEASE_S
from hal.scheduler import Scheduler, Timer

HOLD_S = 1.0  # CALL
MENU_S = 2.5  # CALL, still down
NEW_GAME_S = 3.0  # NEXT, with no game on
STUCK_S = 8.0  # any button but GO; nobody means a press this long
FIRST_DOWN_S = 1.0  # NEXT, in a game that keeps the chains
PAIRING_S = 2.0  # the box or OVER, with no game on
# A release is known only after its debounce, and one just short of the mark is still a tap.
_VERDICT_S = RELEASE_S + 0.005
_ROUNDING_S = 1e-6
_YARDS = {"plus": 1, "minus": -1, "plus-five": 5, "minus-five": -5}


class _Watch(NamedTuple):
    long_at_s: float
    timer: Timer
    event: Event | None  # what it then means; None for pairing and for the menu


class Gestures:
    def __init__(
        self,
        scheduler: Scheduler,
        send: Callable[[Event, float, str], Change],
        roll: Callable[[], Dice],
        state: Callable[[], State],
        menu: HandheldMenu,
    ) -> None:
        self._scheduler = scheduler
        self._send = send
        self._roll = roll
        self._state = state
        self._menu = menu
        self._held: dict[str, _Watch] = {}
        self.pairing_asked: Signal[[]] = Signal()
        # A new game closes the finished one for good, so a jammed NEXT must not start it. After a
        # game, a long NEXT therefore counts at its release. This has when each went down.
        self._long_next_s: dict[str, float] = {}
        self.next_held: Signal[[]] = Signal()  # letting go now starts a game

    def handle(self, event: ButtonEvent) -> None:
        handheld, _, control = event.name.partition(".")
        if control in _YARDS:
            if event.down:
                self._send(CountYards(cast(Who, handheld), _YARDS[control]), event.at_s, handheld)
            return
        if event.down:
            self._down(event.name, event.at_s)
            return
        held = self._held
        while event.name in held and event.at_s >= held[event.name].long_at_s - _ROUNDING_S:
            self._held_long(event.name)
        was_short = event.name in held and held[event.name].event is not None
        self._forget(event.name)
        if event.name != BOX:
            who, button = HANDHELD_INPUTS[event.name]
            if button == "go":
                self._send(Release(who), event.at_s, who)
            elif was_short and self._counts_at_release(button):
                self._send(Press(who, button), event.at_s, who)
            elif event.name in self._long_next_s:
                held_s = event.at_s - self._long_next_s.pop(event.name)
                if NEW_GAME_S - _ROUNDING_S <= held_s < STUCK_S:
                    self._send(LongPress(who, button), event.at_s, who)

    def _down(self, name: str, at_s: float) -> None:
        idle = not self._state().live
        if name == BOX:
            if idle:
                self._watch(name, at_s + PAIRING_S, None)
            self._send(BoxPress(self._roll()), at_s, BOX)
            return
        who, button = HANDHELD_INPUTS[name]
        if button == "call":
            self._watch(name, at_s + HOLD_S, LongPress(who, button))
        elif button == "over" and idle:  # A USB rig may have no button for the box.
            self._watch(name, at_s + PAIRING_S, None)
        elif button == "next" and idle:
            self._watch(name, at_s + NEW_GAME_S, LongPress(who, button))
        elif button == "next" and self._state().chains:
            self._watch(name, at_s + FIRST_DOWN_S, HeldNext(who))
        press = Press(who, button)
        if not self._counts_at_release(button) and not self._menu.takes(press, at_s):
            self._send(press, at_s, who)

    def _counts_at_release(self, button: Button) -> bool:
        """Its tap must not be answered while it may still become a long press."""
        return button == "call" or (button == "next" and self._state().phase is Phase.NO_GAME)

    def _watch(self, name: str, long_at_s: float, event: Event | None) -> None:
        held_long = partial(self._held_long, name)
        timer = self._scheduler.call_at(long_at_s + _VERDICT_S, held_long)
        self._held[name] = _Watch(long_at_s, timer, event)

    def _forget(self, name: str) -> None:
        if watched := self._held.pop(name, None):
            watched.timer.cancel()

    def _held_long(self, name: str) -> None:
        at_s, _, event = self._held[name]
        self._forget(name)
        if name == BOX or name.endswith(".over"):
            if not self._state().live:
                self.pairing_asked.emit()
            return
        who, button = HANDHELD_INPUTS[name]
        if event is None:
            self._menu.open(who)
            return
        if event == LongPress(who, "next") and self._state().phase is Phase.FINAL:
            self._long_next_s[name] = at_s - NEW_GAME_S
            self.next_held.emit()
            return
        if self._send(event, at_s, who).refusal is None:
            # Two coaches who both reach for HOLD must not cancel each other.
            for other in HANDHELDS:
                self._forget(input_name(other, button))
        if button == "call" and may_be_open(self._state()):
            self._watch(name, at_s + MENU_S - HOLD_S, None)
