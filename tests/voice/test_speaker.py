"""The mixer, and the sound card on miniaudio's null back end."""

import queue
import subprocess
import sys
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.voice.library import Library
from controller.voice.outputs import CardOutput
from controller.voice.speech_queue import Cue
from hal.audio import speaker
from hal.audio.mixer import Mixer, Sound
from hal.audio.speaker import CardSpeaker, SoundCard, SpeakerTrouble, find_device, playback_cards

PATIENCE_S = 30
HDMI = " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n                      vc4-hdmi-0\n"
MICROPHONE = " 1 [Mic            ]: USB-Audio - USB Microphone\n                      A mic\n"
USB = (
    " 2 [UACDemoV10     ]: USB-Audio - UACDemoV1.0\n                      At usb-1.2, full speed\n"
)


def asound(folder, cards):
    (folder / "cards").write_text(cards)
    for stream in ("card0/pcm0p", "card1/pcm0c", "card2/pcm0p"):
        (folder / stream).mkdir(parents=True, exist_ok=True)
    return folder


def test_auto_is_the_first_usb_card_that_plays(tmp_path):
    assert (
        find_device("auto", asound(tmp_path, HDMI + MICROPHONE + USB)) == "plughw:CARD=UACDemoV10"
    )


def test_a_missing_card_is_reported_with_the_choice_of_another(tmp_path):
    with pytest.raises(SpeakerTrouble, match=r"No USB speaker.*another sound card in Settings"):
        find_device("auto", asound(tmp_path, HDMI + MICROPHONE))
    with pytest.raises(SpeakerTrouble, match="plughw:CARD=Gone,DEV=0 is not plugged in"):
        find_device("plughw:CARD=Gone,DEV=0", tmp_path)
    assert playback_cards(tmp_path / "no sound at all") == []


@pytest.mark.parametrize("name", ["default", "hw:1,0", "hw:CARD=0", "sysdefault:CARD=vc4hdmi0"])
def test_other_names_are_left_to_alsa(tmp_path, name):
    assert find_device(name, asound(tmp_path, HDMI)) == name


@given(st.binary(max_size=200))
def test_any_list_of_cards_can_be_read(tmp_path_factory, noise):
    folder = tmp_path_factory.getbasetemp()
    (folder / "cards").write_bytes(noise + b"\n" + USB.encode())
    assert playback_cards(folder)[-1].id == "UACDemoV10"


def test_a_new_sound_fades_the_old_one_out_and_never_adds_to_it():
    mixer, begun = Mixer(), []
    mixer.on_first_sample.append(begun.append)
    mixer.play(Sound("old", array("h", [1000] * 500), 1))
    assert array("h", mixer.read(100)).tolist() == [1000] * 100
    mixer.play(Sound("new", array("h", [-800] * 200), 0.5))
    block = array("h", mixer.read(150) + mixer.read(500)).tolist()
    assert block[:64] == sorted(block[:64], reverse=True)
    assert block[63] < 20
    assert block[64:] == [-400] * 200
    assert begun == ["old", "new"]


def test_the_real_stream_plays_counts_sentences_and_the_pairing_code():
    mixer, begun, reports = Mixer(), queue.Queue(), queue.Queue()
    mixer.on_first_sample.append(begun.put)
    output = CardOutput(CardSpeaker("none", mixer), Library("high"), reports.put)
    output.start()
    try:
        assert reports.get(timeout=PATIENCE_S) is None
        for cue in (Cue(("horn",)), Cue(("Speed", "sixty")), Cue(("four", "nine"), private=True)):
            output.play(cue, 0.5)
            assert begun.get(timeout=PATIENCE_S) == " ".join(cue.sentence)
    finally:
        output.close()


def test_a_device_that_will_not_open_is_reported():
    with pytest.raises(SpeakerTrouble, match="no-such-speaker could not be opened"):
        speaker.open_stream("no-such-speaker", bytes)


def test_a_card_is_retried_when_missing_and_when_it_goes_quiet(monkeypatch):
    reports, streams = queue.Queue(), []

    def open_stream(setting, read):
        streams.append("opened")
        if len(streams) == 1:
            raise SpeakerTrouble("Not plugged in.")
        return lambda: streams.append("closed")  # and never reads, like an unplugged card

    monkeypatch.setattr(speaker, "open_stream", open_stream)
    card = SoundCard("auto", Mixer(), reports.put, check_every_s=0.01)
    card.start()
    try:
        assert [reports.get(timeout=PATIENCE_S) for _ in range(4)] == [
            "Not plugged in.", None, "The speaker has stopped playing. Check its cable.", None,
        ]  # fmt: skip
    finally:
        card.stop()
    assert streams[:4] == ["opened", "opened", "closed", "opened"]


def test_a_missing_clip_is_a_fault_and_not_a_crash(monkeypatch, tmp_path):
    monkeypatch.setattr("controller.voice.library.CLIPS_DIR", tmp_path)
    reports = queue.Queue()
    output = CardOutput(CardSpeaker("none", Mixer()), Library("middle"), reports.put)
    output.start()
    assert "Install efboard again" in reports.get(timeout=PATIENCE_S)
    output.play(Cue(("horn",)), 1)
    output.close()


def test_clips_are_read_as_they_are_wanted_until_all_are_kept(monkeypatch, tmp_path):
    early, late = Library("middle"), Library("middle")
    early.load(["horn"])
    late.read_all()
    monkeypatch.setattr("controller.voice.library.CLIPS_DIR", tmp_path)
    assert early.samples(("horn",)) and late.samples(("Speed", "sixty"))
    with pytest.raises(FileNotFoundError):
        early.samples(("Speed", "sixty"))


def test_sound_does_not_bring_numpy_in():
    code = (
        "import sys, hal.audio.speaker; hal.audio.speaker.open_stream('none', bytes)(); "
        "assert 'miniaudio' in sys.modules and 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=PATIENCE_S)
