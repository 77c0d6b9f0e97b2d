"""With a D-pad and no screen, the coaches count the yards and NEXT takes them."""

import random

import pytest

from tests.football.steps import CHAINS, KICKOFF, NEXT, PASS, RUN, ask, facing, situation
from tests.football.test_properties import OTHER, Model
from tests.story import HOME_BALL
from tests.table.past import export_game

SECOND = facing(2, 7, 30)
RETURN = KICKOFF + "box 1 2 O 8 1; wait 64; down away go; wait 1; up away go;"


@pytest.fixture
def story(new_story):
    return new_story('hardware = "usb"')


def counted(yards, who="home"):
    button, (fives, ones) = "plus" if yards > 0 else "minus", divmod(abs(yards), 5)
    if not yards:
        return f"tap {who} plus; tap {who} minus;"
    return f"tap {who} {button}-five;" * fives + f"tap {who} {button};" * ones


COUNTS = {
    "a gain": (SECOND + RUN + counted(6) + NEXT, ("home", 3, 1, 36)),
    "a loss": (SECOND + RUN + counted(-3, "away") + NEXT, ("home", 3, 10, 27)),
    "no gain": (SECOND + RUN + counted(0) + NEXT, ("home", 3, 7, 30)),
    "too far, and back": (SECOND + RUN + counted(10) + counted(-2) + NEXT, ("home", 1, 10, 38)),
    "not taken yet": (SECOND + RUN + counted(6), ("home", 2, 7, 30)),
    "after NEXT": (SECOND + RUN + "tap home next;" + counted(4) + NEXT, ("home", 3, 3, 34)),
    "a fix": (SECOND + RUN + counted(6) + NEXT + counted(1) + NEXT, ("home", 1, 10, 37)),
    "a sack": (SECOND + PASS + counted(-7) + NEXT, ("home", 3, 14, 23)),
    "a shake between": (SECOND + RUN + counted(4) + "box 1 2 O 1 1;" + NEXT, ("home", 3, 3, 34)),
    "the board runs again": (
        SECOND + RUN + counted(4) + "down away go; wait 1; up away go;" + NEXT,
        ("home", 3, None, None),
    ),
    "a brush while it runs": (
        SECOND + "tap home over; down away go; tap away plus; up away go;" + NEXT,
        ("home", 3, None, None),
    ),
    "NEXT forgotten": (SECOND + RUN + NEXT + counted(4) + "tap home over", ("home", 3, 3, 34)),
    "a brush in set-up": (SECOND + counted(1) + PASS + NEXT, ("home", 3, 7, 30)),
    "a kickoff return": (RETURN + counted(27) + NEXT, ("home", 1, 10, 27)),
    "a punt": (SECOND + "do punt; box 1 2 O 1 1;" + counted(-5) + NEXT, ("away", 1, 10, 54)),
    "an interception": (SECOND + PASS + "tap away over;" + counted(12) + NEXT, ("away", 1, 10, 58)),
    "no spot to count from": (CHAINS + counted(25) + NEXT, ("home", 1, 10, 25)),
    "a power cut": (SECOND + RUN + counted(6) + "restart; do resume;" + NEXT, ("home", 3, 1, 36)),
    "undo": (
        SECOND + RUN + counted(6) + NEXT + "do undo;" + counted(1) + NEXT,
        ("home", 1, 10, 37),
    ),
    "past the goal": (facing(1, 3, 97) + RUN + counted(5) + NEXT + "expect score.home 6", None),
    "chains off": (HOME_BALL + RUN + counted(5) + NEXT + "expect phase setup", None),
}


@pytest.mark.parametrize("name", COUNTS)
def test_a_count(story, name):
    steps, wanted = COUNTS[name]
    assert situation(story.play(steps)) == wanted


def test_a_count_that_time_has_run_out_on_leaves_next_alone(story):
    story.play(SECOND, "do set-clock seconds=3", counted(1), "wait 9; expect phase halftime")
    story.play("tap home next; tap away next; expect phase ko_roll")


def test_the_next_that_takes_a_count_does_not_also_call_set(story):
    story.play(SECOND, RUN, NEXT, counted(4), "tap home next; tap home next; expect phase setup")


@pytest.mark.parametrize(
    ("steps", "wanted"),
    [
        (SECOND + RUN + counted(7), "seven yards."),
        (SECOND + PASS + counted(-1), "minus one"),
        (RETURN + counted(25), "Ball on the twenty-five"),
        (SECOND + RUN + counted(4) + NEXT, "Third and three"),
    ],
)
def test_the_voice_says_the_count_and_then_the_down(story, steps, wanted):
    story.play(steps, "wait 3")
    assert wanted in [line["say"] for line in story.lines if "say" in line][-2:]


def test_a_whole_game_keeps_its_downs_and_stats_with_no_screen(story):
    """The only steps are presses, and a plain model of the chains says what they come to."""
    rng, model, points = random.Random(3), Model(), {"home": 0, "away": 0}
    story.play("down away next; wait 3.1; up away next; tap home plus")
    story.play("tap home over; tap away over")

    def return_the_kickoff():
        kicker = story.state["offense"]
        story.play("box 1 2 O 8 1; wait 70")
        if story.state["phase"] == "ko_gunners":
            story.play(f"down {kicker} go; wait 2; up {kicker} go", counted(24), NEXT)
            model.series(OTHER[kicker], 24)

    def play_a_down():
        offense, defense = model.team, OTHER[model.team]
        assert situation(story) == (offense, model.down, model.line - model.spot, model.spot)
        yards = max(1 - model.spot, min(rng.randint(-4, 16), 100 - model.spot))
        first, runs = rng.choice([(offense, defense), (defense, offense)])
        story.play(f"tap {first} over; down {runs} go; wait 2; up {runs} go")
        story.play(counted(yards, rng.choice([offense, defense])), "tap away next")
        if model.spot + yards < 100:
            model.play("run", model.spot + yards, 0, "O")
            story.play("wait 25")
            return
        model.yards[offense] += yards
        points[offense] += 7
        story.play("wait 6; tap home next", ask(), "tap home over; tap away over; wait 2")

    while (phase := story.state["phase"]) != "final":
        if phase == "halftime":
            story.play("wait 4; tap home next; tap away next")
        elif phase == "ko_roll":
            return_the_kickoff()
        else:
            play_a_down()
    box = export_game(story.data_dir)["box"]
    assert story.state["score"] == points and min(points.values()) > 0
    assert {side: team["net_yards"] for side, team in box["teams"].items()} == model.yards
    assert box["yards_kept"] and not box["notes"]
    assert story.refusals == []
