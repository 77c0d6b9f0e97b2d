"""A team's roster and standing, across its weigh-ins."""

import pytest

from tests.story import HOME_BALL
from tests.weighing.steps import (
    FINISH,
    begin,
    load_roster,
    numbered,
    outcomes,
    sheet,
    stored,
    team,
    weighing,
)

GAME = 'do new-game kicking=away speed=60 home=" hawks" away=Owls'
START = "do start-weigh-in team=Hawks check=false "


def standing(story, name="Hawks"):
    return [(number, outcome == "pass") for number, outcome in team(story, name)]


@pytest.fixture
def hawks(story):
    """Number 88 is too heavy."""
    return begin(story, numbered(12, 88, 20)).play(weighing(3.9, 4.3, 3.8), FINISH)


@pytest.mark.parametrize(
    ("roster", "steps"),
    [
        (None, START + "roster=not-cleared"),
        (None, START + "purpose=challenge number=88"),
        (None, START + "purpose=half-time; do edit-figure figure=1 number=88"),
        (numbered(12, 88, 20), START + "whole_team=true; do skip-figure"),
    ],
)
def test_a_fixed_figure_makes_the_team_whole_however_it_is_weighed_again(hawks, roster, steps):
    if roster:
        load_roster(hawks, roster)
    hawks.play(steps, weighing(3.95), FINISH, "restart")
    assert standing(hawks) == [("12", True), ("88", True), ("20", True)]
    assert all("3 of its 3 figures are cleared" in sheet(hawks, number) for number in "12")


@pytest.mark.parametrize(
    ("roster", "steps"),
    [
        (None, START + "; do edit-figure figure=1 number=88"),
        (numbered(88), START),
        (numbered(12, 88, 20), START + "; do skip-figure"),
        (numbered(12, 88, 20, 7), START + "; do remove-figure figure=4; do skip-figure"),
    ],
)
def test_a_pass_under_the_same_bare_number_may_be_a_twins_and_lifts_no_fail(hawks, roster, steps):
    if roster:
        load_roster(hawks, roster)
    hawks.play(steps, weighing(3.95), FINISH, "restart")
    assert standing(hawks) == [("12", True), ("88", False), ("20", True), ("88", True)]
    hawks.play(START + "roster=not-cleared", weighing(3.95), FINISH)
    assert standing(hawks) == [("12", True), ("20", True), ("88", True)]


def test_nor_does_it_lift_a_fail_that_came_after_its_list_was_loaded(hawks):
    load_roster(hawks, numbered(20)).play(START, START + "purpose=challenge number=20")
    hawks.play(weighing(4.3), FINISH, weighing(3.9), FINISH)
    assert standing(hawks) == [("12", True), ("88", False), ("20", False)]
    hawks.play(START + "roster=not-cleared", weighing(3.9, 3.9), FINISH)
    assert standing(hawks) == [("12", True), ("88", True), ("20", True)]


@pytest.mark.parametrize("removed", [1, 2])
def test_a_figure_that_failed_under_two_entries_stays_when_either_is_removed(hawks, removed):
    load_roster(hawks, numbered(88)).play(START, weighing(4.3), FINISH)
    hawks.play(START + f"roster=not-cleared; do remove-figure figure={removed}")
    hawks.play(weighing(3.9), FINISH, "restart")
    assert sorted(standing(hawks)) == [("12", True), ("20", True), ("88", True)]


def test_a_new_kind_in_its_first_weigh_in_lifts_no_challenges_fail(story):
    begin(story, numbered(12, 88)).play(weighing(3.9), START + "purpose=challenge number=12")
    story.play(weighing(4.3), FINISH, "do edit-figure figure=1 kind=passer")
    assert team(story)[0] == ("12", "fail")


def test_a_passer_that_is_made_a_player_by_mistake_can_be_made_a_passer_again(story):
    story.play(START + "; do add-figure number=7 kind=passer", weighing(7), FINISH)
    story.play(START + "roster=kept; do edit-figure figure=1 kind=player")
    assert team(story) == [("7", "fail")]
    assert team(story.play("do edit-figure figure=1 kind=passer")) == [("7", "recorded")]


def test_a_finding_stays_through_a_new_kind(hawks):
    hawks.play(START + "roster=kept; do mark-look figure=1 look=magnets ok=false", FINISH)
    hawks.play(START + "roster=not-cleared; do edit-figure figure=1 kind=passer")
    assert (hawks.refusals, team(hawks)[0]) == ([], ("12", "rejected"))


def test_a_game_shows_the_standing_of_the_teams_that_were_weighed(hawks):
    hawks.play("expect standing null", GAME)
    home = {"team": "Hawks", "figures": 3, "cleared": 2, "not_cleared": ["88"]}
    home |= {"waiting": 0, "unchecked": 2, "too_many_players": False}
    assert hawks.state["standing"] == {"home": home, "away": None}
    assert standing(hawks, "Owls") == []
    hawks.play(START + "purpose=challenge number=12", weighing(4.2))
    hawks.play("expect standing.home.not_cleared [12,88]")


def test_a_game_between_strangers_shows_none(hawks):
    hawks.play(HOME_BALL, "expect standing null")


def test_a_weigh_in_of_the_whole_team_replaces_all_but_a_figure_that_failed(hawks):
    load_roster(hawks, numbered(12, 5)).play(START + "whole_team=true", weighing(3.9, 3.9), FINISH)
    assert standing(hawks) == [("12", True), ("88", False), ("5", True)]
    hawks.play(START + "roster=not-cleared; do remove-figure figure=1", FINISH)
    assert standing(hawks) == [("12", True), ("5", True)]


def test_the_kept_roster_is_called_with_no_file(hawks):
    hawks.play(START + "roster=kept; expect weigh_in.figures 3", weighing(4.2, 3.9, 3.9))
    assert standing(hawks) == [("12", False), ("88", True), ("20", True)]


def test_a_weigh_in_that_was_abandoned_changes_nothing(hawks):
    begin(hawks, numbered(1, 2, 3, 4)).play(FINISH)
    assert standing(hawks) == [("12", True), ("88", False), ("20", True)]


def test_a_figure_removed_in_its_re_weigh_leaves_the_team(hawks):
    hawks.play(START + "roster=not-cleared; do remove-figure figure=1", FINISH)
    assert standing(hawks) == [("12", True), ("20", True)]
    hawks.play(START + "roster=not-cleared; do start-weigh-in team=Owls roster=kept")
    assert hawks.refusals == [
        "Every figure of Hawks is cleared.",
        "No roster is kept for Owls. Load one.",
    ]


@pytest.mark.parametrize("number", ["12", "-"])
def test_a_pass_that_might_be_another_figures_clears_nobody(story, number):
    begin(story, numbered(number, number)).play(weighing(3.9, 4.3), FINISH)
    story.play(START + f"purpose=challenge number={number.strip('-')}", weighing(3.9), FINISH)
    assert [cleared for _, cleared in standing(story)] == [True, False]
    story.play(START + "roster=not-cleared; do edit-figure figure=1 number=7", weighing(3.9))
    assert standing(story)[1] == ("7", True)


@pytest.mark.parametrize(
    ("ruled_out", "reversal"),
    [
        ("mark-look look=base ok=false", "mark-look look=base ok=true"),
        ("rule-on-figure allowed=false", "rule-on-figure allowed=true"),
    ],
)
def test_only_the_official_clears_a_figure_that_was_not_out_for_weight(story, ruled_out, reversal):
    begin(story, numbered(12, 88)).play(weighing(3.9, 3.9), f"do {ruled_out} figure=2", FINISH)
    story.play(START + "purpose=challenge number=88", weighing(3.9), FINISH)
    story.play(START + "roster=not-cleared", weighing(3.9))
    assert standing(story)[1] == ("88", False)
    story.play(f"do {reversal} figure=1")
    assert standing(story)[1] == ("88", True)


def test_a_number_added_late_reaches_the_standing(story):
    story.play(START, weighing(3.9, 4.3), FINISH, "do edit-figure inspection=1 figure=2 number=88")
    assert standing(story) == [("", True), ("88", False)]


@pytest.mark.parametrize("here", ["", HOME_BALL, HOME_BALL.replace("60", "60 playoff=true")])
def test_half_time_at_another_table(story, here):
    story.play(here, START + "purpose=half-time", weighing(3.9))
    assert (stored(story).started.game, outcomes(story)) == ("At another table", ["pass"])


def test_a_team_at_this_table_must_wait_for_its_half_time(story):
    story.play(GAME, START + "purpose=half-time; expect weigh_in null")
    assert "not half-time" in story.refusals[0]


def test_half_time_sets_a_weigh_in_aside(story):
    begin(story).play(weighing(3.9), "do start-weigh-in purpose=half-time team=Owls check=false")
    story.play(weighing(4.2), FINISH, "expect weigh_in.team Hawks; expect weigh_in.figure 2")
    assert outcomes(story, 2) == ["fail"]
