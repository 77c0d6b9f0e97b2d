"""A figure is cleared only by proof, and a fail stands until something that names it lifts it."""

import asyncio
import itertools
import json
import shutil

import pytest

from controller.core.league_teams import LeagueTeam
from controller.core.notices import NoticeKind
from controller.store.rig_records import carry_over
from controller.weighing import teams
from controller.weighing.view import WeighingView
from tests.story import HOME_BALL
from tests.weighing.steps import (
    CHECK,
    CLOSING_CHECK,
    FINISH,
    attempts,
    begin,
    cell_of,
    csv_rows,
    heard,
    inspections_command,
    inspections_of,
    load_roster,
    numbered,
    on_request,
    outcomes,
    prompts,
    sheet,
    team,
    weighing,
)

START = "do start-weigh-in team=Hawks "


def weigh_in(story, keys, *weights, roster=None):
    """Weighs by the manual, between two checks."""
    if roster:
        load_roster(story, roster)
    return story.play(START + keys, CHECK, weighing(*weights), CLOSING_CHECK, FINISH)


def send(source, target):
    for record in list(inspections_of(source).shared.values()):
        inspections_of(target).take(record)


def lists(story, paired=True):
    return json.loads(story.rig.parts[WeighingView].lists(paired))


@pytest.fixture
def hawks(story):
    return weigh_in(story, "", 4.3, 3.9, 3.8, 3.7, roster=numbered(12, 2, 3, 4))


def test_a_second_weigh_in_adds_to_the_team(hawks):
    weigh_in(hawks, "", 3.9, 3.9, 3.9, roster=numbered(55, 56, 57))
    assert [number for number, outcome in team(hawks) if outcome != "pass"] == ["12"]
    assert len(team(hawks)) == 7


def test_weighing_the_other_three_again_leaves_the_fail(hawks):
    weigh_in(hawks, "", 3.9, 3.9, 3.9, roster=numbered(2, 3, 4))
    assert team(hawks) == [("12", "fail"), ("2", "pass"), ("3", "pass"), ("4", "pass")]


def test_a_number_given_after_the_weight_lifts_no_fail_and_counts_nobody_twice(hawks):
    hawks.play(START, CHECK, weighing(3.9, 3.9), CLOSING_CHECK)
    hawks.play("do edit-figure figure=1 number=12; do edit-figure figure=2 number=2", FINISH)
    assert sorted(team(hawks))[:3] == [("12", "fail"), ("12", "pass"), ("2", "pass")]
    assert inspections_of(hawks).teams.jerseys("Hawks")["12"] is False
    weigh_in(hawks, "roster=not-cleared", 3.9)
    assert sorted(team(hawks)) == [(number, "pass") for number in ("12", "2", "3", "4")]


def test_a_twin_on_another_roster_is_another_figure(story):
    weigh_in(story, "", 4.3, roster="number,position\n12,QB\n")
    weigh_in(story, "", 3.9, roster="number,position\n12,CB\n")
    assert team(story) == [("12", "fail"), ("12", "pass")]


@pytest.mark.parametrize("first", [weighing(4.3), weighing(3.9), "do skip-figure"])
def test_a_bare_number_on_another_units_roster_is_another_figure(story, first):
    load_roster(story, numbered(12, 2)).play(START, CHECK, first, weighing(3.9), CHECK, FINISH)
    offense = team(story)
    weigh_in(story, "", 3.9, 3.9, roster=numbered(55, 12))
    assert team(story) == [*offense, ("55", "pass"), ("12", "pass")]


def test_a_number_typed_for_another_unit_lifts_no_fail(hawks):
    hawks.play(START + "; do add-figure number=55; do add-figure number=12", CHECK)
    assert team(hawks.play(weighing(3.9, 3.9), CLOSING_CHECK))[0] == ("12", "fail")


@pytest.mark.parametrize("kind", ["passer", "kicker"])
def test_a_new_kind_lifts_no_fail_but_a_figure_can_be_listed_afresh(hawks, kind):
    hawks.play(START + f"roster=not-cleared; do edit-figure figure=1 kind={kind}")
    assert "A new kind lifts no fail" in hawks.refusals[-1]
    assert team(hawks)[0] == ("12", "fail")
    hawks.play(f"do remove-figure figure=1; do add-figure number=12 kind={kind}", CHECK)
    figures = team(hawks.play(weighing(9.5), CLOSING_CHECK, FINISH))
    assert [outcome for number, outcome in figures if number == "12"] == ["recorded"]


def test_a_discarded_weigh_in_exempts_no_figure_from_the_limit(hawks):
    hawks.play(START + "roster=kept; do edit-figure figure=2 kind=passer")
    assert team(hawks)[1][1] == "recorded"
    assert team(hawks.play("do discard-weigh-in"))[1][1] == "pass"


def test_a_passer_that_was_first_listed_in_a_discarded_weigh_in_is_no_fail(hawks):
    hawks.play(START, CHECK, weighing(9.5), "do edit-figure figure=1 kind=passer")
    assert len(team(hawks.play("do discard-weigh-in"))) == 4


@pytest.mark.parametrize(
    ("keys", "end"),
    [("purpose=challenge number=12", FINISH), ("roster=not-cleared", "do discard-weigh-in")],
)
def test_a_close_weight_that_cannot_clear_a_figure_does_not_soften_its_fail(story, keys, end):
    weigh_in(story, "", 4.3, 3.9, roster=numbered(12, 12))
    story.play(START + keys, CHECK, weighing(4.02, 4.02), CLOSING_CHECK, end)
    assert team(story)[0] == ("12", "fail")
    assert {outcome for _, outcome in team(weigh_in(story, "roster=kept", 3.9, 3.9))} == {"pass"}


def test_one_check_closes_a_team_and_opens_the_next(story):
    story.play(START, CHECK, weighing(3.9), FINISH)
    assert team(story) == [("", "waiting")]
    story.play("do start-weigh-in team=Owls", CHECK, weighing(3.9), CLOSING_CHECK, FINISH)
    story.play("do start-weigh-in team=Foxes; do skip-check", weighing(3.9), CLOSING_CHECK)
    assert [team(story, name) for name in ("Hawks", "Owls", "Foxes")] == [[("", "pass")]] * 3


def test_a_check_reaches_a_weigh_in_however_many_came_after_it(story):
    story.play(START, CHECK, "sim cell-gain=0.93", weighing(4.28), FINISH)
    story.play(f"do start-weigh-in check=false; {weighing(3.9)}; {FINISH};" * 31, CLOSING_CHECK)
    assert attempts(story, 1, 1) == [("pass", "check")]


def test_skipping_the_first_check_is_not_going_without(story):
    story.play(START + "; wait 3; do skip-check", weighing(3.9), "expect weigh_in.waiting 1")
    story.play(CLOSING_CHECK, "expect weigh_in.proven 0; expect weigh_in.figure 1", weighing(3.9))
    story.play(CLOSING_CHECK, "expect weigh_in.proven 1")


@pytest.mark.parametrize(
    ("rules", "keys"), [("[inspection]\nchecks = false", ""), ("", "check=false")]
)
def test_passes_with_no_checks_count_and_are_marked_wherever_shown(new_story, rules, keys):
    story = new_story(rules=rules).play(START + keys, "wait 2", weighing(3.9))
    assert lists(story)["figures"][0]["words"] == "Weight OK, unchecked"
    story.play(FINISH, "do new-game kicking=away home=Hawks away=Owls")
    story.play("expect standing.home.cleared 1; expect standing.home.unchecked 1")
    assert "Weight OK, unchecked" in sheet(story) and "unchecked" in csv_rows(story)[0]["remarks"]
    assert "(1 unchecked)" in inspections_command(story, "list").stdout


def test_the_rig_asks_for_the_closing_check_and_only_then_says_done(story):
    load_roster(story, numbered(1, 2)).play(START, CHECK, weighing(3.9, 4.3), "wait 2")
    assert (prompts(story)[-1], heard(story, NoticeKind.WEIGH_IN_DONE)) == ("place-reference", [])
    story.play("do weigh-again figure=2", weighing(3.9), "expect weigh_in.waiting 2", CHECK)
    assert outcomes(story) == ["pass", "pass"]
    assert [one.number for one in heard(story, NoticeKind.WEIGH_IN_DONE)] == [0]


@pytest.mark.parametrize("keys", ["", "check=false"])
def test_a_withdrawn_check_clears_nobody_until_a_good_one(story, keys):
    story.play(START + keys, "wait 2" if keys else CHECK, "sim cell-gain=0.85", weighing(4.6))
    story.play(CLOSING_CHECK, "do withdraw-check", FINISH, "expect scale.status check-failed")
    assert team(story) == [("", "not-weighed")]


def test_a_figure_placed_for_the_next_teams_check_costs_the_last_team_nothing(story):
    story.play(START, CHECK, weighing(3.9), FINISH, "do start-weigh-in team=Owls", on_request(3.7))
    story.play("do withdraw-check", CHECK, on_request(3.6), "do withdraw-check", on_request(3.7))
    story.play("expect scale.screen.procedure null; expect weigh_in.figures 0")
    assert team(story) == [("", "pass")]


def test_a_reference_must_be_heavy_enough_to_prove_the_limit(story):
    story.play("sim cell-gain=0.986", START + "reference_g=1; do check-scale reference_g=3.9")
    assert ["too light to prove the limit" in text for text in story.refusals] == [True, True]


def test_calibrating_with_a_light_mass_proves_no_earlier_weight(story):
    story.play(START, CHECK, "sim cell-gain=0.986", weighing(4.05))
    story.play("do calibrate-scale reference_g=1; wait 6; weigh 1; wait 6; lift", CHECK)
    assert outcomes(story) == ["not-weighed"]


@pytest.mark.parametrize("keys", ["", "check=false"])
def test_a_finish_with_the_figure_on_the_pan_and_a_restart_leave_no_proof(story, keys):
    story.play(
        START + keys, "wait 2" if keys else CHECK, "sim cell-offset=-0.35; weigh 4.3; wait 2"
    )
    story.play(FINISH, "restart; sim cell-offset=0; lift; wait 2", CLOSING_CHECK)
    assert team(story) == [("", "not-weighed")]


def test_a_zero_that_goes_wrong_just_before_a_figure_is_seen(story):
    story.play(START, CHECK, "wait 2; sim cell-offset=-0.35; wait 0.4; weigh 4.3; wait 2")
    story.play("lift; sim cell-offset=0; wait 2", CLOSING_CHECK, "expect weigh_in.weighed 0")


@pytest.mark.parametrize("gap", ["wait 1.1", "wait 0.5; weigh 4; wait 0.5; lift"])
def test_a_zero_that_comes_back_later_proves_nothing(story, gap):
    story.play(START, CHECK, "sim cell-offset=-0.35; weigh 4.3; wait 2; lift", gap)
    story.play("sim cell-offset=0; wait 2", CLOSING_CHECK)
    assert outcomes(story) == ["not-weighed"]


def test_a_check_of_one_scale_says_nothing_of_another(story):
    story.play(START, CHECK, weighing(3.9))
    cell_of(story).identity = "e6605838"
    story.play("wait 2; do calibrate-scale reference_g=5; wait 6; weigh 5; wait 6; lift", CHECK)
    story.play(weighing(3.9), CLOSING_CHECK)
    assert outcomes(story) == ["waiting", "pass"]


def test_a_finding_outlasts_a_later_weigh_in_of_the_whole_team(story):
    load_roster(story, numbered(1, 2)).play(START, CHECK, weighing(3.9, 3.9), CHECK)
    story.play("do mark-look figure=2 look=magnets ok=false", FINISH)
    weigh_in(story, "whole_team=true", 3.9, 3.9, roster=numbered(1, 2))
    assert (team(story), outcomes(story)) == (
        [("1", "pass"), ("2", "rejected")],
        ["pass", "rejected"],
    )


@pytest.mark.parametrize("numbered_in", [1, 2])
def test_a_late_number_follows_its_figure(new_story, numbered_in):
    story = weigh_in(new_story(rules="[inspection]\nmax_players = 4"), "", 3.9, 4.3, 3.9, 4.4)
    story.play(START + "roster=not-cleared", CHECK, "do skip-figure")
    said = story.state["weigh_in"]["screen"]["current"]["earlier"]
    assert said.startswith("It was figure 4 of inspection 1, and weighed 4.4")
    story.play(weighing(3.9), CHECK, FINISH)
    story.play(f"do edit-figure inspection={numbered_in} figure={4 // numbered_in} number=44")
    assert team(story) == [("", "pass"), ("", "fail"), ("", "pass"), ("44", "pass")]


def test_a_challenge_can_say_which_twin_it_means(story):
    weigh_in(story, "", 3.9, 3.9, roster="number,name\n12,Starter\n12,Backup\n")
    backup = story.rig.parts[WeighingView].team_figures("Hawks")[1].id
    weigh_in(story, f"purpose=challenge figure_id={backup}", 4.3)
    assert team(story) == [("12", "pass"), ("12", "fail")]


def test_a_pass_that_did_not_know_of_a_fail_never_lifts_it(new_story):
    scale, table = weigh_in(new_story(), "", 3.9, roster=numbered(12)), new_story()
    send(scale, table)
    scale.play(START + "roster=kept", CHECK, weighing(3.9))
    weigh_in(table, "purpose=challenge number=12", 4.3)
    send(table, scale)
    scale.play(CHECK, "expect weigh_in.proven 0", FINISH)
    records = list(inspections_of(scale).shared.values())
    for order in itertools.islice(itertools.permutations(records), 0, None, 97):
        other = new_story()
        for record in (*order, *order):
            inspections_of(other).take(record)
        assert team(other) == [("12", "fail")]
    weigh_in(scale, "roster=not-cleared", 3.9)
    send(scale, table)
    assert team(table.play("wait 0; restart")) == [("12", "pass")]


def test_a_rig_that_is_put_back_learns_its_own_fail_from_the_venue(story, new_story, tmp_path):
    load_roster(story, numbered(12)).play(START, CHECK, weighing(3.9))
    shutil.copytree(story.data_dir, tmp_path / "restored/data")
    story.play("do weigh-again figure=1", weighing(4.3), FINISH)
    restored = new_story(folder=tmp_path / "restored").play(CLOSING_CHECK)
    send(story, restored)
    send(restored, story)
    assert team(restored) == team(story) == [("12", "fail")]
    restored.play("expect weigh_in null")


def test_restoring_an_earlier_backup_lifts_no_fail(hawks, new_story, tmp_path):
    shutil.copytree(hawks.data_dir, tmp_path / "restored/data")
    weigh_in(hawks, "purpose=challenge number=2", 4.3)
    carry_over(hawks.data_dir / "efboard.db", tmp_path / "restored/data/efboard.db")
    restored = new_story(folder=tmp_path / "restored")
    assert team(restored)[1] == ("2", "fail")
    weigh_in(restored, "roster=not-cleared", 3.9, 3.9)
    assert inspections_of(restored.play("restart")).teams.of("Hawks").summary.cleared == 4


def test_a_team_that_the_league_renames_keeps_its_weigh_ins(hawks):
    inspections_of(hawks).set_league_teams((LeagueTeam("t1", "Falcons", former=("Hawks",)),))
    weigh_in(hawks.play("wait 0; restart"), "roster=not-cleared", 3.9)
    assert [(one["team"], one["cleared"]) for one in lists(hawks)["teams"]] == [("Falcons", 4)]
    assert "4 of its 4 figures" in sheet(hawks, "1")


def test_half_time_sets_aside_a_weigh_in_with_a_figure_skipped(story):
    begin(story, numbered(1, 2)).play("do skip-figure", weighing(3.9), "expect weigh_in.stage done")
    story.play("do start-weigh-in purpose=half-time team=Owls check=false", FINISH)
    story.play("do weigh-again figure=1", weighing(3.9), "expect weigh_in.proven 2")


def test_a_refused_roster_leaves_none(story):
    load_roster(story, numbered(1, 2))
    load_roster(story, numbered(*range(64))).play(START, "expect weigh_in.figures 0")


def test_a_discarded_weigh_in_clears_nobody_and_keeps_its_fails(hawks):
    load_roster(hawks, numbered(12, 2, 9)).play(START + "whole_team=true", CHECK)
    hawks.play(weighing(3.9, 4.3, 3.9), CHECK)
    hawks.play("do discard-weigh-in; expect weigh_in null")
    assert team(hawks) == [("12", "fail"), ("2", "fail"), ("3", "pass"), ("4", "pass")]
    assert "Discarded" in sheet(hawks) and "0 of 3 cleared" in sheet(hawks)


def test_a_weigh_in_is_given_its_team_afterwards(hawks):
    hawks.play("do start-weigh-in purpose=challenge number=2 check=false", weighing(4.3), FINISH)
    assert lists(hawks)["incomplete"][0]["inspection"] == 2
    hawks.play("do assign-team inspection=2 team=hawks; do assign-team inspection=2 team=Owls")
    assert sorted(team(hawks))[:2] == [("12", "fail"), ("2", "fail")]
    assert (len(team(hawks)), "cannot move" in hawks.refusals[0]) == (4, True)


def test_a_rulings_note_is_corrected(story):
    begin(story).play(weighing(4.025), "do rule-on-figure figure=1 allowed=true note=Puty")
    story.play("do edit-figure figure=1 note=Putty")
    assert (csv_rows(story)[0]["note"], "Puty" in sheet(story)) == ("Putty", False)


def test_an_empty_pan_that_drifts_up_is_no_figure(story):
    story.play(START, CHECK, "sim cell-offset=0.65; wait 3; expect scale.verdict null")
    story.play("weigh 3.2; wait 3; expect weigh_in.figures 0")
    assert prompts(story)[-1] == "empty-pan"


def test_a_64th_player_is_not_cleared(story):
    weigh_in(story, "", *[3.9] * 64)
    assert (outcomes(story)[-2:], "63 of 64 cleared" in sheet(story)) == (["pass", "surplus"], True)
    story.play(START + "roster=not-cleared check=false; do edit-figure figure=1 kind=stationary")
    assert inspections_of(story).teams.of("Hawks").summary.cleared == 64


def test_an_unpaired_device_reads_no_name_or_note(story):
    roster = "name,position\nSecret,Secret\n"
    begin(story, roster).play("weigh 4.3; wait 2; do edit-figure figure=1 note=Secret")
    load_roster(story, roster).play(HOME_BALL.replace("speed=60", "speed=60 home=Hawks"))
    assert json.dumps(lists(story)).count("Secret") >= 3
    assert "secret" not in json.dumps([lists(story, paired=False), story.state]).lower()


def test_a_team_in_a_live_game_is_judged_one_figure_a_turn(hawks, monkeypatch):
    hawks.play("do new-game kicking=away home=Hawks away=Owls")
    inspections_of(hawks).set_league_teams((LeagueTeam("t1", "Hawks"),))
    turns, on_team = [], teams.on_team
    monkeypatch.setattr(teams, "on_team", lambda *given: turns.append("judge") or on_team(*given))

    async def build():
        building = asyncio.create_task(hawks.rig.parts[WeighingView].section_in_turns())
        while not building.done():
            turns.append("press")
            await asyncio.sleep(0)
        return building.result()

    assert asyncio.run(build()).standing.home.cleared == 3
    assert turns == ["press", "judge"] * 4 + ["press"]
