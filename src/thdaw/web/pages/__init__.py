"""The pages: rendered on the server, and kept live by sending the fragments that changed."""

from fastapi import FastAPI

from .. import assets
from . import (
    channel,
    documents,
    entering,
    evening,
    forecast,
    home,
    host,
    links,
    pictures,
    story,
    table,
)


def install(app: FastAPI) -> None:
    # `table` comes last, since its routes take any page's name.
    site = (assets, home, host, entering)
    for module in (*site, links, documents, evening, forecast, pictures, story, channel, table):
        app.include_router(module.router, include_in_schema=False)
