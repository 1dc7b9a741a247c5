"""The wire's requests about puzzles and the daily deal. Without a key, nothing is kept."""

from collections import Counter
from functools import cache
from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.core.extras import HasPuzzles
from yazdah.games import GAMES, find_game
from yazdah.puzzles import all_puzzles
from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import device_of, keyed_device
from yazdah.server.api.links import shareable_origin
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import MESSAGE_BYTES
from yazdah.server.practice.mistakes import due_mistakes
from yazdah.server.practice.puzzles import Mode
from yazdah.server.practice.solvers import solver_of
from yazdah.server.wire.answers import OpenedReviewJson
from yazdah.server.wire.messages import parse
from yazdah.server.wire.practice import DAILY_MOVE, SOLUTION, GamePracticeJson, PracticeSummaryJson
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def practice_router(services: Services) -> APIRouter:
    router, hub, puzzles, daily = APIRouter(prefix="/api"), services.hub, services.puzzles, services.daily

    async def player_of(request: Request) -> str | None:
        device = await device_of(request, services.players)
        return device and device.player

    async def not_ready(request: Request, game: str) -> Response | None:
        services.quotas.count_practice(address_of(request.scope))
        waiting = await services.adviser.not_ready(game)
        return JSONResponse(waiting, 202) if waiting else None

    async def daily_answer(request: Request, player: str | None, game: str, day: str) -> Response:
        url = f"{shareable_origin(services.settings, request)}/#/daily/{game}"
        return JSONResponse(await daily.shown(player, game, day, url))

    @router.get("/practice")
    async def summary(request: Request) -> Response:
        player = await player_of(request)
        games = {
            name: GamePracticeJson(
                solver=(await solver_of(hub.store, player, name)).keys(),
                themes=_theme_counts(name),
                mistakes_due=len(await due_mistakes(hub.store, player, name, hub.now())),
                daily=await daily.status(player, name),
            )
            for name, game in GAMES.items()
            if isinstance(game, HasPuzzles)
        }
        return JSONResponse(PracticeSummaryJson(games=games))

    @router.get("/puzzles")
    async def next_puzzle(request: Request) -> Response:
        player, asked = await player_of(request), request.query_params
        mode = next((mode for mode in get_args(Mode) if mode == asked.get("mode", "rated")), None)
        if not mode:
            raise Refusal("bad_request", 'mode must be "rated", "streak" or "mistakes"')
        name = await puzzles.choose(player, _practised(asked.get("game", "")), mode, asked.get("theme"))
        return JSONResponse(await puzzles.shown(player, await puzzles.posed(player, name)))

    @router.get("/puzzles/{name}")
    async def puzzle(name: str, request: Request) -> Response:
        player = await player_of(request)
        return JSONResponse(await puzzles.shown(player, await puzzles.posed(player, name)))

    @router.post("/puzzles/{name}")
    async def answer(name: str, request: Request) -> Response:
        solution, player = parse(SOLUTION, await body_of(request, MESSAGE_BYTES)), await player_of(request)
        posed = await puzzles.posed(player, name)
        return await not_ready(request, posed.game) or JSONResponse(
            await puzzles.answer(player, posed, solution)
        )

    @router.get("/daily/{game}")
    async def todays_deal(game: str, request: Request) -> Response:
        player, game = await player_of(request), _practised(game)
        await daily.check_open(player, game, day := _day_in(request) or daily.day())
        return await not_ready(request, game) or await daily_answer(request, player, game, day)

    @router.post("/daily/{game}")
    async def daily_move(game: str, request: Request) -> Response:
        asked, game = parse(DAILY_MOVE, await body_of(request, MESSAGE_BYTES)), _practised(game)
        player = (await keyed_device(request, services.players)).player
        if waiting := await not_ready(request, game):
            return waiting
        await daily.play(player, game, asked)
        return await daily_answer(request, player, game, asked.day)

    @router.post("/daily/{game}/review")
    async def review_daily(game: str, request: Request) -> Response:
        player = (await keyed_device(request, services.players)).player
        record = await daily.finished_record(player, _practised(game), _day_in(request) or daily.day())
        review_id = services.reviews.id_of(f"record {record}")
        if not await services.reviews.exists(review_id):
            services.quotas.count_review(address_of(request.scope))
            await services.reviews.open(review_id, record)
        return JSONResponse(OpenedReviewJson(review=review_id), 201)

    return router


def _day_in(request: Request) -> str | None:
    return request.query_params.get("day")


def _practised(typed: str) -> str:
    if not isinstance(game := find_game(typed), HasPuzzles):
        raise Refusal("no_puzzle", f"{game.title} has no puzzles and no daily deal")
    return game.name


@cache
def _theme_counts(game: str) -> dict[str, int]:
    counts = Counter(theme for puzzle in all_puzzles(game) for theme in puzzle.themes)
    themed = GAMES[game]
    assert isinstance(themed, HasPuzzles)
    return {theme: counts[theme] for theme in themed.themes if counts[theme]}
