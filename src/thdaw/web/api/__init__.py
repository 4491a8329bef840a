"""The JSON API."""

from fastapi import FastAPI

from . import openapi, operations, play, seat_requests, seats, socket, tables, writing


def install(app: FastAPI) -> None:
    # The busiest first: routes are tried in order.
    for module in (play, writing, seats, seat_requests, tables, operations):
        app.include_router(module.router)
    # A plain route: one of FastAPI's would keep its dependency stacks for each open socket.
    app.router.add_websocket_route(socket.PATH, socket.follow)
    openapi.install(app)
