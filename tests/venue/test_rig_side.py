"""What a rig keeps for the venue and says to it, in virtual time and with no network."""

import asyncio
import contextlib
import sqlite3
import subprocess
import sys

import msgspec
import pytest

from controller.core.errors import UserError
from controller.venue import connection, discovery
from controller.venue.link import jobs, link, summary
from controller.venue.link.conversation import Conversation
from controller.venue.link.known_league import KnownLeague
from controller.venue.link.outbox import Outbox
from controller.venue.messages import RulesOffer, Summary
from tests.story import HOME_BALL
from tests.venue.game_day import ROOT

RELEASED = ROOT / "tests/venue/released"
CONFIG = '[venue]\nhost = "127.0.0.1"\nname = "T1"\npassword = "never sent"\n'


@pytest.fixture
def story(new_story):
    return new_story(CONFIG)


def post(story):
    """Reads each game that the outbox has for the venue."""
    games = story.play("wait 0").rig.parts[Outbox].games
    return jobs.stored_results(story.data_dir, list(games))


def summary_of(story):
    return Summary(True, game=summary.game_on(story.rig.table, None))


def test_a_venue_runs_without_the_library_that_reads_spreadsheets():
    code = "import sys, controller.cli.venue, controller.app.venue; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "controller.venue.importing.files" in loaded
    assert "openpyxl" not in loaded


@pytest.mark.long
def test_a_rig_with_no_venue_imports_none_of_it(tmp_path):
    code = (
        "import functools, os, sys\n"
        "from controller.cli import main; from controller.app import daemon\n"
        "def look(rig):\n"
        "    print([m for m in sys.modules if 'mqtt' in m or m.startswith('controller.venue.l')])\n"
        "    os.kill(os.getpid(), 15)\n"
        "daemon.run_daemon = functools.partial(daemon.run_daemon, on_ready=look)\n"
        "main(['run', '--sim', '--port', '0', '--data', sys.argv[1]])"
    )
    command = [sys.executable, "-c", code, tmp_path]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert ran.stdout.splitlines()[-1] == "[]", ran.stderr


def test_a_correction_while_a_game_is_being_read_is_sent_too(local):
    rig = local.new_rig("T1")
    rig.story.play(HOME_BALL, "do set-score team=home points=3; do end-game; wait 0")
    conversation = rig.part(Conversation)
    asked = conversation.games_to_read()
    read = jobs.stored_results(rig.story.data_dir, list(asked))
    rig.story.play("do set-score team=home points=9", HOME_BALL)
    conversation.take_results(asked, read)
    local.talk()
    assert (local.scores(), rig.link["waiting"]) == (["Home 9 Away 0"], 0)


def test_a_game_that_the_last_release_had_yet_to_send_arrives(local):
    (data := local.folder / "rig-0/data").mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(data / "efboard.db")) as database:
        database.executescript((RELEASED / "rig-with-unsent-game-2.sql").read_text())
    local.do("invite", name="Table 1")
    local.new_rig("Table 1", config=(RELEASED / "invitation-2.toml").read_text())
    assert local.scores() == ["Foxes 5 Hawks 0"]


def test_a_handheld_starts_a_game_under_the_offered_rules_even_after_a_restart(story):
    rules = jobs.save_rules(
        story.rig.table.rulebooks.folder, RulesOffer("a", "[play]\npass_s = 33")
    )
    story.rig.parts[KnownLeague].take_rules("a", rules)
    story.play("wait 0; restart; down home next; wait 3; up home next; expect live true")
    assert story.rig.table.rules.play.pass_s == 33


def test_games_from_before_a_rig_joined_are_not_sent(new_story, tmp_path):
    new_story(folder=tmp_path).play(HOME_BALL, "do end-game").sim.close()
    assert post(new_story(CONFIG, folder=tmp_path).play("do speed value=70")) == []


def test_nothing_that_leaves_a_rig_shows_the_mercy_rule(new_story):
    def sent(*steps):
        story = new_story(CONFIG).play(HOME_BALL, "do set-score team=home points=35", steps[0])
        during = summary_of(story)
        (result,) = post(story.play(steps[1]))
        text = msgspec.json.encode([during, summary_of(story), result]).decode()
        return text.replace(result.id, "").replace(result.mark, "").replace(result.stand_in_id, "")

    assert sent("do mercy choice=running-clock", "do mercy choice=end") == sent("", "do end-game")


def test_a_running_clock_is_news_only_when_the_wall_would_be_wrong(story):
    told = summary_of(story.play(HOME_BALL))
    assert (told.game.period, told.game.clock.running) == ("1st half", True)
    assert not summary.is_news(summary_of(story.play("wait 5")), told, 5)
    assert summary.is_news(summary_of(story.play("do set-clock seconds=600")), told, 5)


def test_the_wall_is_told_who_won_a_forfeit(story):
    game = summary_of(story.play(HOME_BALL, "do set-score team=home points=7")).game
    assert game.winner is None
    game = summary_of(story.play("do forfeit team=home")).game
    assert (game.period, game.home_score, game.winner) == ("Forfeit", 7, "away")


def test_a_game_counted_in_plays_has_quarters_and_no_clock(story):
    story.play(HOME_BALL.replace("speed=60", "speed=60 rules=pickup"))
    game = summary_of(story).game
    assert (game.period, game.plays_left, game.clock) == ("1st quarter", 6, None)


def test_offered_rules_are_checked_and_never_replace_the_rigs_own(tmp_path):
    jobs.save_rules(tmp_path, RulesOffer("spring", "[play]\npass_s = 20\n"))
    jobs.save_rules(tmp_path, RulesOffer("spring", "[play]\npass_s = 25\n"))
    with pytest.raises(UserError, match=r"^spring\.toml: play\.pass is not a known key"):
        jobs.save_rules(tmp_path, RulesOffer("spring", "[play]\npass = 20\n"))
    assert "pass_s = 25" in (tmp_path / "spring.toml").read_text()
    (tmp_path / "ours.toml").write_text("# ours")
    with pytest.raises(UserError, match="this rig's own"):
        jobs.save_rules(tmp_path, RulesOffer("ours", ""))


def test_a_rig_that_has_lost_its_venue_takes_the_address_announced_under_its_id(
    new_story, monkeypatch
):
    """Only the search runs, so nothing is connected to."""
    story = new_story(CONFIG.replace("127.0.0.1", "venue.invalid") + 'id = "ours"')
    searching = story.rig.parts[link.Link]

    async def find_venues():
        return [
            discovery.Found("ours", "laptop", "127.0.0.2", 8090, 1885),
            discovery.Found("theirs", "other", "127.0.0.3", 8090, 1884),
        ]

    async def search():
        searching._show("no-broker")
        async with connection.running(searching._search()), asyncio.timeout(30):
            while searching._login.host == "venue.invalid":
                await asyncio.sleep(0)

    monkeypatch.setattr(discovery, "find_venues", find_venues)
    monkeypatch.setattr(link, "SEARCH_S", (0, 0))
    asyncio.run(search())
    assert searching._login[:2] == ("127.0.0.2", 1885)


def test_a_busy_table_is_not_called_to_a_game_far_out_of_turn(local):
    first, second = local.new_rig("T1"), local.new_rig("T2")
    local.do("set-teams", teams=list("ABCDEFGH"))
    local.do("make-schedule", tables=["T1", "T2", "T3", "T4"])
    for rig in (first, second):
        rig.start(rig.link["next"]["home"], rig.link["next"]["away"])
    rounds = {rig.link["next"]["round"] for rig in (first, second) if rig.link["next"]}
    assert rounds <= {"Round 2"}
