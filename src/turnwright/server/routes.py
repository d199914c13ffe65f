"""The HTTP routes."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from msgspec.json import Decoder
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from turnwright import bots
from turnwright.battle import Battle
from turnwright.errors import InputError, Refused
from turnwright.files.matches import encode_match
from turnwright.protocol import Feed, Moment, NewMatch, News, Offers, Past, Refusal, WhatIf
from turnwright.server import showing
from turnwright.server.archive import read_change
from turnwright.server.guards import Gate, read, refusal_for, respond
from turnwright.server.host import Host
from turnwright.server.match import Match
from turnwright.server.records import ONLOOKER, Role
from turnwright.server.settings import MESSAGE_BYTES
from turnwright.server.sockets import Connection, take_command

NEW_MATCH, WHAT_IF = Decoder(NewMatch), Decoder(WhatIf)


def build_app(host: Host, routes: Sequence[BaseRoute] = ()) -> Starlette:
    """The server as an ASGI app, with more `routes` after its own. It works within `host.serving()`."""
    api, match = Api(host), "/api/matches/{id}"
    own = [
        Route(f"{match}/commands", api.command, methods=["POST"]),
        Route(match, api.state),
        Route(match, api.delete, methods=["DELETE"]),
        WebSocketRoute(f"{match}/ws", api.socket),
        Route(f"{match}/rules", api.rules),
        Route(f"{match}/outlook", api.outlook),
        Route(f"{match}/preview", api.preview, methods=["POST"]),
        Route(f"{match}/events", api.events),
        Route(f"{match}/pause", api.pause, methods=["POST"]),
        Route(f"{match}/resume", api.resume, methods=["POST"]),
        Route(f"{match}/saved", api.saved),
        Route("/api/matches", api.create, methods=["POST"]),
        Route("/api/scenarios", api.scenarios),
        Route("/api/feed", api.feed),
        Route("/healthz", api.health),
        WebSocketRoute("/{anywhere:path}", _no_socket),
    ]
    middleware = [Middleware(Gate, host.settings)]
    if origins := host.settings.allow_origin:
        middleware.append(Middleware(CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"]))
    handlers = dict.fromkeys((InputError, Refused, ClientDisconnect), _refuse) | {404: _lost, 405: _lost}
    return Starlette(routes=[*own, *routes], middleware=middleware, exception_handlers=handlers)


async def _refuse(request: Request, error: Exception) -> Response:
    return respond(refusal_for(error))


async def _lost(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        return respond(Refusal("wrong_method", f"this route does not take {request.method}"))
    return respond(Refusal("no_route", "there is no such route; the API is under /api, as in /api/scenarios"))


async def _no_socket(socket: WebSocket) -> None:
    await socket.close()


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _body(request: Request) -> bytes:
    body = b""
    async for part in request.stream():
        body += part
        if len(body) > MESSAGE_BYTES:
            raise Refused("too_large", f"a message may have {MESSAGE_BYTES} bytes at most")
    return body


def _number(request: Request, name: str, default: int, most: int = 2**53) -> int:
    text = request.query_params.get(name, str(default))
    if not (text.isdecimal() and len(text) < 20 and int(text) <= most):
        raise InputError(f"{name} should be a whole number from 0 to {most}, not {text[:30]!r}")
    return int(text)


class Api:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def _asker(self, request: Request) -> tuple[Match, Role]:
        match, role = await self._host.admit(request.path_params["id"], _token(request))
        match.rates.count(role, "questions", self._host.settings.max_rate)
        return match, role

    async def _owned(self, request: Request) -> Match:
        match, role = await self._asker(request)
        if not role.owner:
            raise Refused("not_allowed", "this needs the owner's token")
        return match

    # The server

    async def health(self, request: Request) -> Response:
        await self._host.archive.store.ping()
        return respond({"status": "ok", "in_memory": self._host.in_memory, "connections": self._host.connections})

    async def scenarios(self, request: Request) -> Response:
        offers = tuple(showing.offer(name, scenario) for name, scenario in self._host.scenarios.items())
        return respond(Offers(offers, tuple(bots.NAMES)))

    async def create(self, request: Request) -> Response:
        if not self._host.may_create(_token(request)):
            raise Refused("bad_key", "creating a match needs the server's key, as `Authorization: Bearer KEY`")
        return respond(await self._host.create(read(await _body(request), NEW_MATCH)))

    async def feed(self, request: Request) -> Response:
        if not self._host.is_operator(_token(request)):
            raise Refused("bad_key", "the feed needs the key that the server was given as --operator-key")
        store, after, rows = self._host.archive.store, _number(request, "after", 0), []
        if wait := _number(request, "wait", 0, most=60):
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    while not self._host.stopping:
                        changed = store.next_change()
                        if rows := await store.feed(after):
                            break
                        await changed.wait()
        rows = rows or await store.feed(after)
        news = []
        for cursor, match, row in rows:
            if ONLOOKER in (change := read_change(row)).told:
                events = change.events(ONLOOKER)
                news.append(News(cursor, match, change.at, events, showing.lines(events), change.waiting))
        return respond(Feed(rows[-1][0] if rows else after, tuple(news)))

    # Playing

    async def socket(self, socket: WebSocket) -> None:
        await Connection(self._host, socket).serve()

    async def command(self, request: Request) -> Response:
        body = await _body(request)
        match, role = await self._host.admit(request.path_params["id"], _token(request))
        return respond(await take_command(self._host, match, role, body))

    # Questions

    async def state(self, request: Request) -> Response:
        match, role = await self._asker(request)
        await match.arrive(role.team)
        return respond(showing.state(match.stage, role, self._host.archive.now(), full=True))

    async def rules(self, request: Request) -> Response:
        match, _ = await self._asker(request)
        self._host.thinkers.start()  # a client that shows the rules will soon ask for previews
        return respond(showing.rules(match.stage))

    async def outlook(self, request: Request) -> Response:
        match, role = await self._asker(request)
        turns = _number(request, "forecast", 8, most=50)
        try:
            return respond(showing.outlook(match.stage, role, turns))
        except Exception as error:
            raise match.as_refusal(error) from None

    async def preview(self, request: Request) -> Response:
        question = read(await _body(request), WHAT_IF)
        match, role = await self._asker(request)
        if role.team is None:
            raise Refused("not_allowed", "only a seat may preview commands")
        battle, position = match.stage.battle, showing.position(match.stage, role)
        try:
            return respond(await self._host.thinkers.about(battle, showing.foreseen, role.team, question, position))
        except Exception as error:
            raise match.as_refusal(error) from None

    async def events(self, request: Request) -> Response:
        match, role = await self._asker(request)
        viewer, position, moments = showing.viewer_of(role), showing.position(match.stage, role), []
        for change in await match.changes(role, _number(request, "after", 0)):
            events = change.events(viewer)
            moments.append(Moment(change.told[viewer], events, showing.lines(events)))
        return respond(Past(position, tuple(moments)))

    async def saved(self, request: Request) -> Response:
        match, role = await self._asker(request)
        battle = match.stage.battle
        if not battle.over:
            raise Refused("not_over", "a match can be saved once it is over, since the file holds its dice")
        if role.team is None and role.viewer != ONLOOKER and not role.owner:
            raise Refused("not_allowed", "the saved match shows more than this match's spectators may see")
        changes = await self._host.archive.changes(match.id, 0, match.stage.standing.number)
        whole = Battle.restore(battle.scenario, battle.snapshot(), [change.entry for change in changes if change.entry])
        download = {"content-disposition": f'attachment; filename="match-{match.id}.json"'}
        return Response(encode_match(whole), headers=download, media_type="application/json")

    # The owner

    async def pause(self, request: Request) -> Response:
        await (await self._owned(request)).pause(True)
        return Response(status_code=204)

    async def resume(self, request: Request) -> Response:
        await (await self._owned(request)).pause(False)
        return Response(status_code=204)

    async def delete(self, request: Request) -> Response:
        await self._host.delete(await self._owned(request))
        return Response(status_code=204)
