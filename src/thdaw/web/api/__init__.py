"""The JSON API."""

from fastapi import FastAPI

from . import openapi, operations, play, seats, socket, tables


def install(app: FastAPI) -> None:
    # The busiest first: routes are tried in order.
    for module in (play, socket, seats, tables, operations):
        app.include_router(module.router)
    openapi.install(app)
