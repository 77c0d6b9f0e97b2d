"""The venue, the real Mosquitto and real rigs."""

import asyncio
import contextlib
import getpass
import json
import random
import signal
import socket
import subprocess

import pytest

from controller.access.tokens import issue_token
from controller.venue import discovery
from controller.venue.hub import broker
from controller.venue.hub.invitations import password_hash
from tests.venue.game_day import free_port, play, result, set_score, venue_command
from tests.web.daemon import until

long = pytest.mark.long


def link_of(rig):
    return rig.state()["venue"]


def test_a_rig_may_write_and_read_only_its_own_topics(venue, new_speaker):
    invitation = venue.invite("Table 1")
    one, other = new_speaker(invitation), new_speaker(venue.invite("Table 2"))
    assert not new_speaker(invitation.replace('password = "', 'password = "x')).admitted
    for speaker in (one, other):
        speaker.say("summary", {"online": True})
    one.say("result", result("forged", "A", "B", 9, 0), rig="Table 2")
    one.client.publish("efboard/all/rules", '{"name": "forged", "text": ""}')
    one.client.publish("efboard/to/Table 2/next", "forged")
    one.say("result", result("own", "A", "B", 21, 14))
    other.say("result", result("other", "A", "C", 7, 10))
    for speaker in (one, other):
        mine = f"efboard/to/{speaker.name}"
        until(lambda: f"{mine}/holdings" in dict(speaker.heard))  # noqa: B023
        assert all(topic.startswith((mine, "efboard/all/")) for topic, _ in speaker.heard)
        assert not any(b"forged" in payload for _, payload in speaker.heard)
    assert sorted(venue.scores()) == [("A", "B", 21, 14), ("A", "C", 7, 10)]

    venue_command(venue.data, "revoke", "Table 1")
    until(lambda: not one.client.is_connected())
    assert (new_speaker(invitation).admitted, other.client.is_connected()) == (False, True)
    assert len(venue.scores()) == 2


def test_bad_messages_are_dropped_and_counted(venue, new_speaker):
    rig, good = new_speaker(venue.invite("T")), result("g", "A", "B", 21, 14)
    bad = [
        b"", b"\xff", b"[" * 100_000, b'{"x":' * 40_000, good | {"version": 3},
        good | {"home_score": -1}, good | {"mark": 2**70}, good | {"home": " "},
        good | {"padding": "x" * 300_000},
    ]  # fmt: skip
    for message in bad:
        rig.say("result", message)
    rig.say("summary", {"online": True, "padding": "x" * 20_000})
    rig.say("weigh-in", good)
    rig.say("result", good | {"a_later_key": 1})
    until(venue.scores)
    assert (venue.scores(), venue.get("rigs")["dropped"]) == ([("A", "B", 21, 14)], len(bad) + 2)
    rig.say("result", b"x" * 2_000_000)
    until(lambda: venue.get("rigs")["rigs"][0]["dropped"] == len(bad) + 3)


@long
def test_watching_is_open_and_changes_need_a_role(venue):
    def status(role, command, **keys):
        token = role and issue_token(venue.data, role=role)
        return venue.request("POST", "/api/commands", {"command": command, **keys}, token)[0]

    game = {"home": "A", "away": "B", "forfeit": "both"}
    assert [status(r, "enter-result", **game) for r in (None, "coach", "official")] == [
        401,
        403,
        200,
    ]
    assert [status(role, "invite", name="T") for role in ("official", "tech")] == [403, 200]
    assert status("tech", "new-game", kicking="home") == 400
    assert [row["losses"] for row in venue.get("venue")["standings"]] == [1, 1]
    for sheet in ("standings", "results", "schedule", "leaders", "bracket"):
        assert (
            venue.get(f"league/{sheet}.csv")
            == venue_command(venue.data, "export", sheet).stdout_bytes
        )
    for route in ("import", "rules"):
        assert venue.request("POST", f"/api/{route}", b"{}", token=None)[0] == 401


@long
def test_last_seasons_final_on_a_table_does_not_hide_the_same_game_of_this_one(venue, new_speaker):
    rig = new_speaker(venue.invite("T"))
    venue.do("set-teams", teams=["A", "B"])
    venue.do("make-schedule")
    game = result("g", "A", "B", 7, 0, live=False)
    rig.say("summary", {"online": True, "game": game, "waiting": 1})
    until(lambda: venue.table("T")["next"] is None)
    rig.say("summary", {"online": True, "game": game})
    until(lambda: venue.table("T")["next"])


@long
def test_a_game_day(venue, new_daemon, tmp_path):
    first, second = (new_daemon(venue.invite(name)) for name in ("Table 1", "Table 2"))
    venue.do("set-teams", teams=["Hawks", "Owls", "Foxes", "Comets"])
    venue.do("make-schedule")
    game = until(lambda: link_of(first)["next"])
    assert game == venue.table("Table 1")["next"]

    second.do("start-weigh-in", team="hawks", roster="none", check=False)
    second.do("edit-figure", figure=1, number="12")
    second.do("rule-on-figure", figure=1, allowed=False)
    second.do("finish-weigh-in")
    (known,) = until(lambda: first.request("GET", "/api/weigh-in/lists")[1]["teams"])
    assert (known["team"], known["not_cleared"]) == ("Hawks", ["12"])

    first.do("new-game", kicking="away", speed=60, home=game["home"].upper(), away=game["away"])
    set_score(first, 21, 14)
    until(lambda: venue.table("Table 1")["away_score"] == 14)
    assert venue.table("Table 1")["home"] == game["home"]
    offered = venue.request("POST", "/api/rules?name=Spring%20Cup.toml", b"[play]\npass_s = 33\n")
    assert offered == (200, {"name": "spring-cup", "stored": True})
    until(lambda: all(rig["rules"] == "spring-cup" for rig in venue.get("rigs")["rigs"]))
    assert "pass_s = 33" in (first.data / "rules/spring-cup.toml").read_text()

    first.do("end-game")
    until(lambda: venue.scores() == [(game["home"], game["away"], 21, 14)])
    set_score(first, 21, 28)
    until(lambda: venue.get("venue")["standings"][0]["team"] == game["away"])
    until(lambda: link_of(first)["next"] is None)  # the other two teams are called to Table 2
    export = first.request("GET", "/api/games/1.json")[1]
    assert export["rules"]["play"]["pass_s"] == 20
    (file := tmp_path / "game.json").write_text(json.dumps(export))
    assert "already" in venue_command(venue.data, "import", file).stdout
    assert len(venue.scores()) == 1

    first.kill()
    until(lambda: not venue.table("Table 1")["online"])
    assert venue.table("Table 1")["away_score"] == 28
    second.stop()
    until(lambda: not venue.table("Table 2")["online"])
    assert second.process.returncode == 0


@long
def test_a_rig_plays_on_and_says_what_is_wrong(venue, new_daemon):
    rig = new_daemon(venue.invite("T"))
    until(lambda: link_of(rig)["status"] == "connected")
    venue.stop()
    until(lambda: link_of(rig)["status"] == "no-broker")
    play(rig, "A", "B", 3, 0)
    assert ("out of reach" in rig.state()["faults"]["venue"], link_of(rig)["waiting"]) == (True, 1)
    venue.start()
    until(lambda: (link_of(rig)["waiting"], rig.state()["faults"]) == (0, {}))
    venue_command(venue.data, "revoke", "T")
    until(lambda: "refuses this rig's invitation" in rig.state()["faults"].get("venue", ""))


@long
def test_out_of_reach_a_table_does_not_offer_a_game_that_it_has_played(venue, new_daemon):
    rig = new_daemon(venue.invite("T"))
    venue.do("set-teams", teams=["A", "B", "C"])
    venue.do("make-schedule")
    game = until(lambda: link_of(rig)["next"])
    venue.stop()
    until(lambda: link_of(rig)["status"] == "no-broker")
    assert link_of(rig)["next"] == game
    for teams in ((game["away"], game["home"]), ("X", "Y")):
        play(rig, *teams, 3, 0)
        assert link_of(rig)["next"] is None
    venue.start()
    until(lambda: (link_of(rig)["next"] or {}).get("round") == "Round 2")


@long
def test_a_rig_joins_by_a_code_that_works_once_and_cannot_be_guessed(venue, new_speaker):
    def join(code):
        return venue.request("POST", "/api/join", {"code": code}, token=None)

    invitation = venue.do("invite", name="Table 1")
    status, keys = join(f"{invitation['code'][:3]} {invitation['code'][3:]}")
    assert (status, keys["name"], keys["port"]) == (200, "Table 1", venue.broker_port)
    config = "[venue]\n" + "".join(f"{key} = {json.dumps(keys[key])}\n" for key in keys)
    until(lambda: new_speaker(config).admitted)
    assert not new_speaker(invitation["config"]).admitted
    assert [join(invitation["code"])[0] for _ in range(6)] == [403] * 5 + [429]


@long
def test_two_rigs_with_one_invitation_are_told_so_and_their_results_arrive(venue, new_daemon):
    invitation = venue.invite("T")
    rigs = [new_daemon(invitation), new_daemon(invitation)]
    for rig, home in zip(rigs, "AB", strict=True):
        play(rig, home, "C", 3, 0)
        until(lambda: "Another rig is using" in rig.state()["faults"].get("venue", ""))  # noqa: B023
    assert "Two rigs are using" in venue.get("rigs")["rigs"][0]["trouble"]
    until(lambda: len(venue.scores()) == 2)


@long
def test_a_venue_is_backed_up_as_it_runs_and_catches_up_after_a_restore(
    venue, new_daemon, tmp_path
):
    rig = new_daemon(venue.invite("T"))
    assert venue_command(venue.data, "backup", tmp_path / "early.zip").exit_code == 0
    play(rig, "A", "B", 3, 0)
    until(venue.scores)
    assert (
        "nothing was restored"
        in venue_command(venue.data, "restore", tmp_path / "early.zip").stderr
    )
    venue.stop()
    assert "after-game.zip" in venue_command(venue.data, "restore").stderr
    assert venue_command(venue.data, "restore", tmp_path / "early.zip").exit_code == 0
    assert venue_command(venue.data, "standings", "--json").stdout == "[]\n"
    venue.start()
    assert until(venue.scores) == [("A", "B", 3, 0)]


@long
def test_offered_rules_apply_to_weigh_ins_and_handhelds_even_after_a_restart(venue, new_daemon):
    rig = new_daemon(venue.invite("T"))
    venue.request("POST", "/api/rules?name=light.toml", b"[inspection]\nlimit_g = 3.5\n")
    until(lambda: link_of(rig)["rules"])
    venue.stop()
    rig.stop()
    rig.start()
    rig.do("start-weigh-in", team="Hawks", roster="none", check=False)
    assert '"limit_g": 3.5' in json.dumps(rig.state())


@long
def test_a_league_that_wants_only_its_table_needs_no_broker(new_venue, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    venue = new_venue()
    venue.do("enter-result", home="A", away="B", home_score=7)
    assert (venue.scores(), venue.state()["faults"]) == ([("A", "B", 7, 0)], {})
    venue.do("invite", name="T")
    until(lambda: "apt install mosquitto" in venue.state()["faults"].get("broker", ""))


@long
def test_a_venue_that_is_announced_is_found_by_its_id():
    async def look():
        async with contextlib.AsyncExitStack() as stack:
            await discovery.announce(stack, "abc123", ["127.0.0.1"], 8090, 1884)
            await asyncio.sleep(1)
            return await discovery.find_venues(["127.0.0.1"])

    (found,) = asyncio.run(look())
    assert (found.id, *found[2:]) == ("abc123", "127.0.0.1", 8090, 1884)


@long
def test_pairing_finds_the_venue_where_it_listens_or_says_how_to_start_it(venue):
    venue.stop()
    ran = venue_command(venue.data, "pair")
    assert (ran.exit_code, "efboard venue run" in ran.stderr) == (2, True)
    settings = venue.data / "venue.toml"
    settings.write_text(settings.read_text().replace("127.0.0.1", "127.0.0.2"))
    venue.start()
    assert "http://127.0.0.2:" in venue_command(venue.data, "pair").stdout


@long
def test_an_existing_broker_is_used_and_none_is_started(new_venue, new_daemon, tmp_path):
    port, folder = free_port(), tmp_path / "theirs"
    folder.mkdir()
    broker.write_access(folder, "league", {"league": password_hash("pw"), "T": password_hash("t")})
    user = getpass.getuser()
    config = f"listener {port} 127.0.0.1\nuser {user}\npassword_file passwords\nacl_file acl\n"
    (folder / "broker/own.conf").write_text(config)
    command = [broker.find_mosquitto(), "-c", "own.conf"]
    with subprocess.Popen(command, cwd=folder / "broker", stderr=subprocess.DEVNULL) as theirs:
        try:
            login = f'host = "127.0.0.1"\nport = {port}\n'
            rig = new_daemon(f'[venue]\n{login}name = "T"\npassword = "t"\n')
            until(lambda: link_of(rig)["status"] == "no-venue")
            play(rig, "A", "B", 3, 0)
            venue = new_venue(broker=f'{login}username = "league"\npassword = "pw"')
            assert f"port = {port}" in venue.invite("T")
            assert (until(venue.scores), venue.broker_pid) == ([("A", "B", 3, 0)], None)
            until(lambda: venue.table("T")["online"])
            venue.kill()
            until(lambda: link_of(rig)["status"] == "no-venue")
        finally:
            theirs.kill()


@long
def test_a_port_that_is_taken_is_named(venue):
    venue.stop()
    with socket.create_server(("127.0.0.1", venue.broker_port)):
        with pytest.raises(AssertionError, match=f"did not start on port {venue.broker_port}"):
            venue.start()
        assert venue.process.wait() == 2


@long
def test_every_result_arrives_exactly_once_whatever_is_killed(venue, new_daemon):
    rng, played = random.Random(19), []
    rigs = [new_daemon(venue.invite(f"T{number}")) for number in range(2)]
    latest = {}

    def mishap():
        victim = rng.choice([None, "broker", venue, *rigs])
        if victim == "broker":
            venue.signal_broker(signal.SIGKILL)
        elif victim:
            victim.kill()
            victim.start()

    for number in range(9):
        rig = rng.choice(rigs)
        if rig in latest and rng.random() < 0.4:
            latest[rig][2] += 1
            set_score(rig, *latest[rig][2:])
            mishap()
        if rng.random() < 0.4:  # so that the next mishap finds messages under way
            until(lambda: link_of(rig)["status"] == "connected")  # noqa: B023
        latest[rig] = [f"Home {number}", f"Away {number}", rng.randrange(50), rng.randrange(50)]
        played.append(latest[rig])
        play(rig, *latest[rig])
        mishap()
    until(lambda: all(link_of(rig)["waiting"] == 0 for rig in rigs))
    venue.kill()
    venue.start()
    assert sorted(venue.scores()) == sorted(map(tuple, played))
