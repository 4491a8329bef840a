"""The whole web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from thdaw.hosting.auto_backup import AutoBackup
from thdaw.hosting.backups import Backups
from thdaw.hosting.tunnels import Listen, Sharing
from thdaw.store import locate
from thdaw.tables import Tables

from . import api, errors, pages
from .admission import Admission
from .config import Config
from .context import Context
from .metrics import Metrics
from .middleware import RequestChecks


def create_app(config: Config, tunnel_listener: Listen | None = None) -> FastAPI:
    """Opens the store at once, so that a bad one is a `Refusal` here and not a failed start."""
    backups = Backups(locate(config.data, config.database), config.folder)
    store = backups.open_store()
    auto_backup = AutoBackup(store, backups, config.backup_days)
    tables, admission = Tables(store, config.limits), Admission(config)
    metrics = Metrics(tables, admission)
    sharing = Sharing(config.sharing, config.folder, tunnel_listener, config.prefix)

    sharing.watch(lambda _: tables.open.stir())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with store, auto_backup:
            async with tables:
                try:
                    yield
                finally:
                    await sharing.stop(with_the_server=True)

    # No `/docs`: that page loads its scripts from another host.
    app = FastAPI(
        title="thdaw",
        version=version("thdaw"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.context = Context(config, tables, admission, sharing, auto_backup)
    app.state.metrics = metrics
    app.add_middleware(RequestChecks, config=config, admission=admission, metrics=metrics)
    errors.install(app)
    api.install(app)
    pages.install(app)
    return app
