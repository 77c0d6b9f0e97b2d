import pytest

from controller.core.notices import Notice, NoticeKind
from controller.voice.words import duration, hundredths, number
from hal.sim.speaker import SimSpeaker
from tests.story import NEW_GAME
from tests.voice.listener import CARRY, SETTLED, THROW, in_order, said

SHOWS_O, SHOWS_D = "The side die shows offense.", "The side die shows defense."


@pytest.mark.parametrize(
    ("dice", "wanted"),
    [
        ("3 5 O 1 1", ["three and five. Nothing."]),
        ("1 1 D 1 1", ["Double one. Fumble.", "Away recovers.", "Away ball.", SHOWS_D]),
        ("2 2 O 1 1", ["Double two", "Offsetting penalties.", "Replay the down."]),
        ("6 6 O 1 1", ["Double six", "Penalty on home, ten yards.", "Replay the down.", SHOWS_O]),
        ("6 6 D 1 1", ["Double six", "Penalty on away, ten yards.", "First down.", SHOWS_D]),
        (
            "3 3 O 7 1",
            [
                "Double three. Leave the figures.",
                "Injury, home.",
                "Home player seven from the left.",
                "Out for one play.",
                SHOWS_O,
            ],
        ),
    ],
)
def test_a_shake_is_read_out_with_its_dice(story, dice, wanted):
    story.play(SETTLED, CARRY, "wait 1")
    assert said(story, f"box {dice}; wait 15")[: len(wanted)] == wanted


@pytest.mark.parametrize(
    ("unit", "out_for"),
    [("minutes", "Out for nine minutes"), ("half", "Out for the rest of the half.")],
)
def test_a_twelve_is_rolled_again_and_the_league_s_unit_is_said(new_story, unit, out_for):
    story = new_story(rules=f'[box]\ninjury_unit = "{unit}"').play(SETTLED, CARRY)
    assert said(story, "box 4 4 D 12 3; wait 12")[-1] == "Twelve names nobody. Shake again."
    assert said(story, "box 1 2 O 11 9; wait 9") == [
        "Injury roll, eleven", "Away player eleven from the left.", out_for,
    ]  # fmt: skip


def test_offsetting_penalties_replay_no_kick(story):
    story.play(SETTLED, "do field-goal; wait 6")
    assert said(story, "box 2 2 O 1 1; wait 9") == ["Double two", "Offsetting penalties."]


def test_a_kickoff_gives_the_league_s_spot(new_story):
    story = new_story(rules="[spots]\nthrough_end_zone = 37").play(NEW_GAME, "wait 9")
    assert said(story, "box 1 2 O 2 1; wait 9") == [
        "Kickoff roll, two", "Touchback.", "Ball on the thirty-seven", "Home ball.", "Swap units.",
    ]  # fmt: skip


def test_an_eleven_asks_while_there_is_time_to_answer(story):
    story.play(NEW_GAME, "wait 9")
    assert said(story, "box 1 2 O 11 1; wait 4") == [
        "Kickoff roll, eleven",
        "Return, or touchback?",
    ]
    assert said(story, "tap home over; wait 2")[0] == "Return from the goal line."


@pytest.mark.parametrize("talk", ["brief", "normal"])
def test_the_try_is_asked_about_before_the_rig_chooses(story, talk):
    story.play(f"do talk value={talk}", SETTLED, CARRY, "wait 1")
    assert said(story, "do score team=home kind=touchdown; wait 9")[:4] == [
        "Touchdown for home!", "Kick, or go for two?", "beep", "Home, six. Away, zero",
    ]  # fmt: skip


def test_a_punt_gives_both_distances(story):
    story.play(SETTLED, "do punt")
    words = said(story, "box 3 6 O 1 1; wait 9")
    assert words[:2] == ["Punt roll, three and six", "sixty-three or thirty-six yards."]


def test_a_lost_challenge_says_what_it_cost(story):
    story.play(SETTLED, "do challenge team=away; wait 4")
    words = said(story, "box 1 2 O 9 1; wait 8")
    assert words[:3] == ["Challenge roll, nine", "The call stands.", "Away loses a time-out."]


def test_a_challenge_that_wins_a_fumble_back_says_whose_ball(story):
    story.play(SETTLED, CARRY, "box 1 1 D 1 1; wait 12; do challenge team=home; wait 4")
    words = said(story, "box 1 2 O 3 1; wait 8")
    assert words[:3] == ["Challenge roll, three", "The call is overturned.", "Home ball."]


def test_a_time_out_says_how_many_are_left(story):
    story.play(SETTLED)
    assert said(story, "tap away call; wait 5") == ["Time-out, away. Two left.", "The clock runs."]


def test_a_hold_says_who_and_for_how_long(story):
    story.play(SETTLED, THROW, "wait 1")
    assert said(story, "down away call; wait 1.1; up away call; wait 12") == [
        "Held by away.", "Do not hold the game for a lost ball.",
    ]  # fmt: skip
    assert in_order(["Play resumes.", "Held for twelve seconds"], said(story, "do resume; wait 14"))


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("set-score team=away points=121", "Home, zero. Away, one hundred twenty-one"),
        ("set-clock seconds=754", "twelve minutes thirty-four seconds to play."),
        ("possession team=away", "Away ball."),
        ("set-allowance team=home kind=scrambles left=0", "Home scrambles, None left."),
    ],
)
def test_corrections_are_announced_even_in_a_hold(story, command, wanted):
    story.play(SETTLED, "do hold; wait 5")
    assert said(story, f"do {command}; wait 8") == ["Correction.", wanted]


def test_the_mercy_option_is_never_heard(story):
    story.play(SETTLED, CARRY, "do set-score team=home points=40; wait 10")
    assert said(story, "do mercy choice=running-clock; wait 5; do undo; wait 5") == []
    ended = said(story, "do mercy choice=end; wait 9")
    story.play("do undo; wait 9")
    assert ended == said(story, "do end-game; wait 9")
    assert ended == ["Final score.", "Home, forty. Away, zero", "Home wins."]


def test_a_refusal_buzzes_and_says_whose_ball(story):
    story.play(SETTLED)
    assert said(story, "tap away go; wait 5") == ["buzz", "Nobody has the switch.", "Home ball."]
    assert said(story, "tap away next; wait 3") == ["buzz", "Home ball."]


def test_a_repeated_press_is_silent(story):
    story.play(SETTLED, CARRY, "tap home next; wait 2")
    assert said(story, "tap away next; wait 3") == []
    assert story.refusals


@pytest.mark.parametrize("before", ["wait 9", f"{NEW_GAME}; do end-game; wait 20"])
def test_holding_next_for_a_new_game_draws_no_buzz(story, before):
    story.play(before)
    words = said(story, "down home next; wait 3.5; up home next; wait 3; expect live true")
    assert not {"buzz", "No game is on."} & set(words)


def test_a_tap_of_next_before_any_game_is_answered(story):
    story.play("wait 9")
    assert said(story, "tap home next; wait 3") == ["buzz", "No game is on."]


def test_a_forgotten_next_is_asked_about(story):
    story.play(SETTLED, CARRY, "wait 30")
    assert said(story, "tap home over; wait 4") == ["buzz", "New play? Press again."]


def test_a_weight_is_spoken_from_the_scale(story):
    words = said(story, "wait 3; weigh 4.2; wait 6")
    assert words[0] == "Overweight."
    assert words[1] == " ".join([*hundredths(story.state["scale"]["grams"]), "grams."])


@pytest.mark.parametrize(
    ("kind", "fields", "wanted"),
    [
        ("figure_called", {"digits": "00"}, ["Number double zero"]),
        ("figure_called", {"digits": "0"}, ["Number zero"]),
        ("figure_called", {"digits": "07"}, ["Number zero seven"]),
        ("figure_called", {"digits": "12", "detail": "passer"}, ["Number twelve. The passer."]),
        ("figure_called", {"digits": "7A", "detail": "again"}, ["Number seven. Weigh it again."]),
        ("figure_called", {"digits": "QB", "number": 14}, ["Figure fourteen"]),
        (
            "weight",
            {"number": 4, "detail": "pass"},
            ["Weight okay.", "four point zero zero grams."],
        ),
        ("weight", {"number": 12.06}, ["twelve point zero six grams."]),
        ("weigh_in_done", {"number": 2}, ["The weigh-in is complete.", "two did not pass."]),
        ("weigh_in_done", {"number": 0}, ["The weigh-in is complete.", "Every weight is okay."]),
        ("scale_prompt", {"detail": "empty-pan"}, ["Empty the pan."]),
        ("fault", {"detail": "a new part"}, ["The rig has a fault.", "Check the screen."]),
        ("refused", {}, ["buzz"]),
        ("shutting_down", {}, ["Shutting down."]),
    ],
)
def test_notices(story, kind, fields, wanted):
    story.rig.scheduler.call_soon(
        lambda: story.rig.notices.emit(Notice(NoticeKind(kind), "", **fields))
    )
    assert said(story, "wait 9") == wanted


def test_the_voice_keeps_up_with_a_brisk_weigh_in(story):
    for place in (1, 2, 3):
        story.rig.notices.emit(Notice(NoticeKind.FIGURE_CALLED, "", place))
        story.play("wait 1.5")
        assert story.lines[-1]["say"] == f"Figure {number(place)[0]}"
        story.rig.notices.emit(Notice(NoticeKind.WEIGHT, "", 3.86, detail="pass"))
        assert story.lines[-1]["say"] == "Weight okay."
        story.play("wait 1.5")


def test_a_weight_that_has_had_to_wait_is_not_said(story):
    story.play(SETTLED, CARRY, "wait 1; box 6 6 D 1 1")
    story.rig.notices.emit(Notice(NoticeKind.WEIGHT, "", 4.3, detail="fail"))
    assert said(story, "wait 15") == ["Penalty on away, ten yards.", "First down.", SHOWS_D]


def test_a_fault_that_was_fixed_while_it_waited_is_not_announced(story):
    story.play("down home go")
    story.rig.faults.set("buttons", "Broken.")
    story.rig.faults.set("buttons", None)
    story.rig.faults.set("disk", "Full.")
    assert said(story, "wait 60; up home go; wait 9") == [
        "The rig cannot save.",
        "Check the screen.",
    ]


def test_the_pairing_code_reaches_no_page(story):
    cues = []
    story.sim.world.device(SimSpeaker).on_cue.append(cues.append)
    story.rig.notices.emit(Notice(NoticeKind.PAIRING_CODE, "Pairing code.", digits="493817"))
    story.play("wait 10")
    assert cues == []
    assert "493817" not in str(story.state)


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        (number(100), "one hundred"),
        (number(2019), "two thousand nineteen"),
        (hundredths(3.999), "four point zero zero"),
        (hundredths(-0.5), "minus zero point five zero"),
        (duration(0), "zero seconds"),
        (duration(61), "one minute one second"),
        (duration(5940), "ninety-nine minutes"),
    ],
)
def test_numbers_are_composed(sentence, wanted):
    assert " ".join(sentence) == wanted
