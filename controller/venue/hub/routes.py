"""The venue's routes."""

import asyncio
import importlib.metadata
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from controller.access.guesses import GuessLimit
from controller.core.feature import Host
from controller.core.refusal import Refused
from controller.venue import exports, offered_rules, publishing
from controller.venue.hub import invitations
from controller.venue.hub.contents import Contents
from controller.venue.hub.serving import RigService
from controller.venue.hub.settings import HubSettings
from controller.venue.hub.view import View
from controller.venue.importing import files
from controller.venue.importing.dates import DATE_ORDERS, AmbiguousDate
from controller.venue.league.leaders import PlayerNames
from controller.venue.league.season import Season
from controller.venue.league.weigh_ins import player_names
from controller.venue.sheets import SHEETS, sheet_csv
from controller.web import addresses
from controller.web.helpers import device_of, download, json_reply, read_body, read_json
from controller.web.problem import Problem
from controller.web.routes import Routes


class JoinRequest(Struct, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=20)]


def add_routes(
    routes: Routes,
    contents: Contents,
    view: View,
    settings: HubSettings,
    rig_service: RigService,
    host: Host,
) -> None:
    version, guesses = importlib.metadata.version("efboard"), GuessLimit(host.now_s)

    def season_of(request: web.Request) -> Season:
        contents.look_for_changes()
        try:
            return contents.league.season_named(request.query.get("season", "")[:100])
        except Refused as refusal:
            raise Problem(404, refusal.text) from None

    async def names_in(season: Season, request: web.Request) -> PlayerNames:
        """Only a paired device is given the figures' names."""
        if await device_of(request) is None:
            return {}
        return player_names(contents.weighed_teams(season.plan.teams))

    @routes.get("/api/venue", "anyone")
    async def venue(request: web.Request) -> web.Response:
        """The `tables`, the `standings`, the `results` that count, the open `conflicts`, and the
        games that are `waiting` for an official. `?season=` names a past season."""
        return json_reply(view.venue(season_of(request)))

    @routes.get("/api/league", "anyone")
    async def league(request: web.Request) -> web.Response:
        """All that the League page shows. Its keys may change."""
        paired = await device_of(request) is not None
        return web.Response(
            body=view.league(season_of(request), paired), content_type="application/json"
        )

    @routes.get(f"/api/league/{{sheet:{'|'.join(SHEETS)}}}.csv", "anyone")
    async def sheet(request: web.Request) -> web.Response:
        """The `standings`, `results`, `schedule`, `leaders` or `bracket`, for a spreadsheet."""
        name, season = request.match_info["sheet"], season_of(request)
        body = sheet_csv(name, contents.league, season, await names_in(season, request)).encode()
        return download(body, f"efboard-{name}.csv", "text/csv; charset=utf-8")

    @routes.get("/api/league/season.html", "anyone")
    async def published(request: web.Request) -> web.Response:
        """The whole season as one file, to put on a website or send to a group. For a paired
        device, the leaders have their names."""
        season = season_of(request)
        body = publishing.season_page(season, await names_in(season, request)).encode()
        return download(body, f"{season.plan.name}.html", "text/html; charset=utf-8")

    @routes.get("/api/rigs", "anyone")
    async def rigs(request: web.Request) -> web.Response:
        """What the Rigs page shows. Its keys may change."""
        return json_reply(view.rigs(version, paired=await device_of(request) is not None))

    @routes.post("/api/import", "official")
    async def import_file(request: web.Request) -> web.Response:
        """Takes a game's JSON export of up to 16 MB, or a schedule or results as CSV or xlsx of
        up to 5 MB. `taken` is `new`, `revised` or `known`, and `lines` say what was understood.
        With `?preview=true` nothing changes. `?dates=` is `day-first` or `month-first`, for a file
        that does not show which."""
        query = request.query
        preview, order = query.get("preview") in ("true", "1"), query.get("dates") or None
        if order not in (None, *DATE_ORDERS):
            raise Problem(400, f"dates must be {' or '.join(DATE_ORDERS)}.")
        body = await read_body(request, exports.LARGEST_BYTES)
        try:
            arguments = (body, _file_name(request), order)
            found = await asyncio.to_thread(files.read_file, *arguments)
        except AmbiguousDate as doubt:
            if preview:
                return json_reply({"question": doubt.question, "answers": doubt.answers})
            raise Problem(400, f"{doubt.question} Add ?dates={' or '.join(DATE_ORDERS)}.") from None
        season = season_of(request).plan.id
        if preview:
            (outcome,) = files.take_files(contents.league, [found], season)[1]
        else:
            (outcome,) = contents.change_and_tell(
                lambda now: files.take_files(now, [found], season)
            )
        reply = {"taken": outcome.taken, "text": " ".join(outcome.lines), "lines": outcome.lines}
        return json_reply(reply | {"games": outcome.games, "stored": not preview})

    @routes.post("/api/rules", "tech")
    async def offer_rules(request: web.Request) -> web.Response:
        """Offers the rules file in the body to every rig. `?name=` is its file's name."""
        body = await read_body(request, offered_rules.LARGEST_BYTES)
        offer = await asyncio.to_thread(offered_rules.read_offer, body, _file_name(request))
        contents.offer_rules(offer)
        return json_reply({"name": offer.name, "stored": True})

    @routes.post("/api/join", "anyone")
    async def join(request: web.Request) -> web.Response:
        """Trades an invitation's `code` for the keys of a rig's [venue] table. A code works once,
        within 15 minutes."""
        code, asker = (await read_json(request, JoinRequest)).code, request.remote or ""
        guesses.check(asker)
        if (login := invitations.trade(contents, code)) is None:
            guesses.note_wrong(asker)
            raise Problem(403, "That code is wrong, used or too old. Invite the rig again.")
        rig_service.admit_rigs()
        address = settings.address or settings.broker.host or addresses.host_name(request.host)
        keys = {"id": contents.venue_id, "host": address, "port": settings.broker.port}
        return json_reply(keys | {"name": login[0], "password": login[1]})


def _file_name(request: web.Request) -> str:
    return "".join(filter(str.isprintable, request.query.get("name", "")))[:100] or "file"
