"""Weigh-ins between real rigs, through the real venue and Mosquitto."""

import pytest

from tests.venue.in_process import copy_of, put_back
from tests.web.daemon import until


def teams_at(rig):
    teams = rig.request("GET", "/api/weigh-in/lists")[1]["teams"]
    return {one["team"]: one["not_cleared"] for one in teams}


def weigh(rig, grams, **start):
    """Weighs the one figure that is called, and leaves the weigh-in open."""
    rig.do("start-weigh-in", check=False, **start)
    until(lambda: rig.state()["scale"]["screen"]["at_zero"])
    rig.put_on_pan(grams)
    until(lambda: rig.state()["weigh_in"]["weighed"])
    rig.put_on_pan(0)
    until(lambda: rig.state()["scale"]["status"] == "empty")


@pytest.mark.long
def test_a_fail_outlasts_a_late_pass_a_restored_venue_and_a_new_name(venue, new_daemon):
    scale, table = (new_daemon(venue.invite(name)) for name in ("Scale", "Table 1"))
    venue.do("set-teams", teams=["Hawks", "Owls"])
    venue.request("POST", "/api/rules?name=light.toml", b"[inspection]\nlimit_g = 3.5\n")
    for rig in (scale, table):
        until(lambda: rig.state()["scale"]["screen"]["limit_g"] == 3.5)  # noqa: B023
    assert until(lambda: scale.state()["venue"]["teams"]) == ["Hawks", "Owls"]
    scale.do("load-roster", figures=[{"number": "12"}])
    weigh(scale, 3.4, team="hawks")
    scale.do("finish-weigh-in")
    until(lambda: teams_at(table) == {"Hawks": []})

    venue.stop()
    backup = copy_of(venue.data / "venue.db")
    weigh(table, 3.8, team="Hawks", purpose="challenge", number="12")
    table.do("finish-weigh-in")
    weigh(scale, 3.4, team="Hawks", roster="kept")
    assert teams_at(scale) == {"Hawks": []}
    venue.start()
    until(lambda: teams_at(scale) == {"Hawks": ["12"]})
    scale.do("finish-weigh-in")
    until(lambda: scale.state()["venue"]["waiting"] == 0)

    venue.stop()
    put_back(backup, venue.data / "venue.db")
    venue.start()
    until(lambda: [row["cleared"] for row in venue.get("league")["weighed"]] == [0])
    venue.do("rename-team", team="Hawks", to="Falcons")
    until(lambda: teams_at(scale) == teams_at(table) == {"Falcons": ["12"]})
    weigh(scale, 3.4, team="Falcons", roster="not-cleared")
    scale.do("finish-weigh-in")
    until(lambda: teams_at(table) == {"Falcons": []})
