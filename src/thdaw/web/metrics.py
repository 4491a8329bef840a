"""Figures for Prometheus. None of them names a table or a seat."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from thdaw.tables import Tables

from .gate import Gate

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 30)


class Metrics(Collector):
    def __init__(self, tables: Tables, gate: Gate) -> None:
        self._tables = tables
        self._gate = gate
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self._requests = Histogram(
            "thdaw_request_seconds",
            "Time taken to answer an HTTP request.",
            ("route", "status"),
            buckets=_BUCKETS,
            registry=self._registry,
        )

    def request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).observe(seconds)

    def collect(self) -> Iterator[Metric]:
        rooms = self._tables.rooms
        committer = rooms.committer
        yield GaugeMetricFamily("thdaw_tables_open", "Tables in memory.", len(rooms.open))
        yield GaugeMetricFamily("thdaw_sockets", "Sockets and long polls.", self._gate.sockets)
        yield CounterMetricFamily("thdaw_commands", "Commands stored.", committer.stored)
        yield CounterMetricFamily("thdaw_commits", "Transactions of commands.", committer.commits)
        yield CounterMetricFamily(
            "thdaw_commit_failures", "Transactions that the database failed.", committer.failures
        )

    def text(self) -> bytes:
        return generate_latest(self._registry)
