"""The sound card: one open miniaudio stream that reads the mixer, reopened whenever it is lost."""

import re
import sys
import threading
from array import array
from collections.abc import Callable, Generator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hal.audio.mixer import RATE_HZ, Mixer, Sound, check_sound
from hal.serial.status import STARTED_ALREADY

AUTO = "auto"  # the first USB sound card
NONE = "none"  # miniaudio's null back end, which keeps time and plays to nobody
PERIOD_MS = 10
PERIODS = 4
ASOUND = Path("/proc/asound")

_CARD_LINE = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_importing = threading.Lock()


class SpeakerTrouble(Exception):
    """Its message names the cause and the fix."""


class Card(NamedTuple):
    id: str
    title: str
    usb: bool

    @property
    def device(self) -> str:
        """Unlike a card's number, its id is the same at every boot."""
        return f"plughw:CARD={self.id}"


def playback_cards(asound: Path = ASOUND) -> list[Card]:
    """The cards that can play. It opens none, so it is safe beside a running daemon."""
    try:
        listed = (asound / "cards").read_text(errors="replace")
    except OSError:
        return []
    cards = []
    for number, card_id, driver, title in _CARD_LINE.findall(listed):
        streams = [path.name for path in (asound / f"card{number}").glob("pcm*")]
        # Some kernels list no streams at all; a microphone lists only those that capture.
        if not streams or any(name.endswith("p") for name in streams):
            cards.append(Card(card_id, title.strip(), driver == "USB-Audio"))
    return cards


def find_device(setting: str, asound: Path = ASOUND) -> str:
    """The ALSA name that `voice.device` stands for now. Raises SpeakerTrouble."""
    named = re.search(r"""CARD=["']?([^,"']+)""", setting)
    if setting != AUTO and (named is None or named[1].isdecimal()):
        return setting
    cards = playback_cards(asound)
    fix = ", or choose another sound card in Settings." if cards else "."
    if named is None:
        # Never ALSA's default, which on a Pi may be an HDMI port that plays to nobody.
        usb = next((card for card in cards if card.usb), None)
        if usb is None:
            raise SpeakerTrouble(f"No USB speaker is plugged in. Plug one in{fix}")
        return usb.device
    if named[1] not in (card.id for card in cards):
        raise SpeakerTrouble(f"The speaker {setting} is not plugged in. Plug it in{fix}")
    return setting


def decode_vorbis(ogg: bytes, rate: float) -> "array[int]":
    """Mono samples, sped up by `rate`. The work is done without the interpreter's lock."""
    miniaudio = _miniaudio()
    samples: array[int] = miniaudio.vorbis_read(ogg).samples
    if rate == 1:
        return samples
    s16, from_hz = miniaudio.SampleFormat.SIGNED16, round(RATE_HZ * rate)
    return array("h", miniaudio.convert_frames(s16, 1, from_hz, samples.tobytes(), s16, 1, RATE_HZ))


def open_stream(setting: str, read: Callable[[int], bytes]) -> Callable[[], None]:
    """Starts playing what `read` gives, and returns what closes it. Raises SpeakerTrouble."""
    miniaudio, name = _miniaudio(), find_device(setting)
    # miniaudio lists only some of ALSA's names, but opens any: its id is the name as a C string.
    device_id = miniaudio.ffi.new("ma_device_id *")
    encoded = name.encode()[: miniaudio.ffi.sizeof("ma_device_id") - 1]
    miniaudio.ffi.memmove(device_id, encoded, len(encoded))

    def feed() -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield read(frames)  # miniaudio has filled the rest with silence

    feeder = feed()
    next(feeder)
    try:
        device = miniaudio.PlaybackDevice(
            nchannels=1,
            sample_rate=RATE_HZ,
            buffersize_msec=PERIOD_MS,
            callback_periods=PERIODS,
            device_id=None if name == NONE else device_id,
            backends=[miniaudio.Backend.NULL if name == NONE else miniaudio.Backend.ALSA],
        )
        device.start(feeder)
    except miniaudio.MiniaudioError as error:
        raise SpeakerTrouble(_why_not_open(name, error.args[-1])) from None
    close: Callable[[], None] = device.close
    return close


class SoundCard:
    """Keeps the stream open. `report` is called on its thread, with the trouble or None."""

    def __init__(
        self,
        setting: str,
        mixer: Mixer,
        report: Callable[[str | None], object],
        check_every_s: float = 1.0,
    ) -> None:
        self._setting = setting
        self._mixer = mixer
        self._report = report
        self._check_every_s = check_every_s
        self._was_read = False
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(2)  # a hung driver must not hold up a shutdown

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._play_until_lost()
            except SpeakerTrouble as trouble:
                self._report(str(trouble))
            except (ImportError, OSError) as error:
                self._report(f"Sound could not be started: {error}. Install efboard again.")
            self._stopping.wait(2 * self._check_every_s)

    def _play_until_lost(self) -> None:
        close = open_stream(self._setting, self._read)
        try:
            self._report(None)
            # miniaudio does not report an unplugged card: it just stops asking for samples.
            while not self._stopping.wait(self._check_every_s):
                if not self._was_read:
                    self._report("The speaker has stopped playing. Check its cable.")
                    return
                self._was_read = False
        finally:
            close()

    def _read(self, frames: int) -> bytes:
        self._was_read = True
        return self._mixer.read(frames)


class CardSpeaker:
    """A sound card and its mixer. Trouble is told through `post`."""

    def __init__(
        self,
        setting: str,
        mixer: Mixer,
        post: Callable[[Callable[[], object]], object] = lambda callback: callback(),
    ) -> None:
        self._mixer = mixer
        self._post = post
        self._card = SoundCard(setting, mixer, self._report)
        self._working = False
        self._on_trouble: Callable[[str | None], object] | None = None

    def start(self, on_trouble: Callable[[str | None], object]) -> None:
        if self._on_trouble is not None:
            raise RuntimeError(STARTED_ALREADY)
        self._on_trouble = on_trouble
        self._card.start()

    def play(self, sound: Sound | None) -> None:
        check_sound(sound)
        self._mixer.play(sound if self._working else None)

    def close(self) -> None:
        self._on_trouble = lambda trouble: None
        self._card.stop()

    def _report(self, trouble: str | None) -> None:
        self._working = trouble is None
        if trouble:  # A stale sound must not be waiting when the speaker comes back.
            self._mixer.play(None)
        self._post(lambda: self._on_trouble and self._on_trouble(trouble))


def _why_not_open(name: str, code: object) -> str:
    lib = _miniaudio().lib
    reasons: dict[object, str] = {
        lib.MA_BUSY: "another program is using it. Close that, or boot without the desktop",
        lib.MA_ACCESS_DENIED: "this user may not use it. Add the user to the audio group",
        lib.MA_NO_BACKEND: "ALSA's library is missing. Install the package libasound2",
    }
    reason = reasons.get(code, f"error {code}. Check its cable, or choose another in Settings")
    return f"The speaker {name} could not be opened: {reason}."


@cache
def _miniaudio() -> Any:
    """It imports numpy if it can, which would cost 10 MB for nothing."""
    with _importing:
        hidden = "numpy" not in sys.modules
        if hidden:
            sys.modules["numpy"] = None  # type: ignore[assignment]
        try:
            import miniaudio
        finally:
            if hidden:
                del sys.modules["numpy"]
        return miniaudio
