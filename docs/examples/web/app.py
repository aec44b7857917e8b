"""Both games in a browser. Start it with `python docs/examples/web/app.py`."""

import logging
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import click
import uvicorn
from fastapi import BackgroundTasks, Depends, FastAPI, Header, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from scenes import Stage
from tables import WORDS, Table

from hippo_rules import HippoRulesError, IllegalAction, render


class Seat(BaseModel, extra="forbid"):
    name: str
    bot: Literal["random", "greedy:memory=0.5", "greedy", "search:seconds=0.2"] | None = None


class NewGame(BaseModel, extra="forbid"):
    game: str
    seats: list[Seat]


class Click(BaseModel, extra="forbid"):
    action: str
    token: str


@contextmanager
def refusing(table: Table) -> Iterator[None]:
    """Answer an illegal action with its reason."""
    try:
        yield
    except IllegalAction as error:
        raise HTTPException(409, render.describe(error.violation, table.match.names)) from None


def create_app(folder: Path) -> FastAPI:
    """Serve the games in `folder`, those of an earlier run included."""
    app = FastAPI(openapi_url=None)  # FastAPI's own docs pages load scripts from the internet.
    app.add_middleware(GZipMiddleware, compresslevel=1)
    # Windows may call .js plain text, and browsers refuse to run a module of that type.
    mimetypes.add_type("text/javascript", ".js")
    by_key: dict[str, tuple[Table, int]] = {}

    def admit(table: Table) -> None:
        by_key.update({s["key"]: (table, seat) for seat, s in enumerate(table.seats) if "key" in s})

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The files hold the keys and seeds.
    for path in folder.glob("*.json"):
        try:
            admit(Table.load(path))
        except (OSError, ValueError, LookupError, TypeError) as error:
            logging.warning("Skipped %s: %s", path, error)

    def find_place(
        later: BackgroundTasks, x_key: Annotated[str, Header()] = ""
    ) -> tuple[Table, int]:
        if x_key not in by_key:
            raise HTTPException(404, "This link leads to no game.")
        table, seat = by_key[x_key]
        later.add_task(table.let_bots_play)  # after the answer, and so after a restart too
        return table, seat

    Place = Annotated[tuple[Table, int], Depends(find_place)]

    @app.post("/api/games", status_code=201)
    def start(new: NewGame) -> list[dict]:
        names, kinds = [seat.name for seat in new.seats], [seat.bot for seat in new.seats]
        if all(kinds):
            raise HTTPException(422, "At least one seat needs a person.")
        table = Table.start(folder, new.game, names, kinds)
        admit(table)
        seats = zip(table.match.names, table.seats, strict=True)
        return [{"name": name, "key": seat["key"]} for name, seat in seats if "key" in seat]

    @app.get("/api/table")
    def news(place: Place, since: str | None = None) -> dict:
        table, seat = place
        return table.news(seat, since)

    @app.get("/api/guide")
    def guide(place: Place) -> dict:
        table, _ = place
        return Stage(table.match, WORDS).guide()

    @app.get("/figures.svg")
    def icons() -> Response:
        sheet = files(render) / "figures.svg"
        return Response(sheet.read_bytes(), media_type="image/svg+xml")

    @app.post("/api/ready", status_code=204)
    def ready(place: Place) -> None:
        table, seat = place
        table.finish_looking(seat)

    @app.post("/api/actions", status_code=204)
    def act(place: Place, clicked: Click) -> None:
        table, seat = place
        if table.looking:
            raise HTTPException(409, WORDS["still-looking"])
        with refusing(table):
            table.play(seat, clicked.action, clicked.token)

    @app.post("/api/withdraw", status_code=204)
    def withdraw(place: Place) -> None:
        table, seat = place
        with refusing(table):
            table.withdraw(seat)

    @app.exception_handler(HippoRulesError)
    def unusable(_request, error: HippoRulesError) -> JSONResponse:
        if error.field == "players" and error.index is not None:
            return JSONResponse({"detail": WORDS["bad-name"], "seat": error.index}, 422)
        return JSONResponse({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    def malformed(_request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]!a}: {first['msg']}"}, 422)

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535))
@click.option("--data", default="hippo-tables", type=click.Path(file_okay=False, path_type=Path))
def serve(host: str, port: int, data: Path) -> None:
    """Serve both games, and keep them in the folder --data."""
    uvicorn.run(create_app(data), host=host, port=port, access_log=False)


if __name__ == "__main__":
    serve()
