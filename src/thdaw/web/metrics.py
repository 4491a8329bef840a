"""Figures for Prometheus. None of them names a table or a seat."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from thdaw.tables import Tables

from .admission import Admission

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 30)


class Metrics(Collector):
    def __init__(self, tables: Tables, admission: Admission) -> None:
        self._tables = tables
        self._gate = admission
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
        tables = self._tables.open
        committer = tables.committer
        yield GaugeMetricFamily("thdaw_tables_open", "Tables in memory.", len(tables.by_id))
        yield GaugeMetricFamily("thdaw_sockets", "Sockets and long polls.", self._gate.sockets)
        yield CounterMetricFamily("thdaw_commands", "Commands stored.", committer.stored)
        yield CounterMetricFamily("thdaw_commits", "Transactions of commands.", committer.commits)
        yield CounterMetricFamily(
            "thdaw_commit_failures", "Transactions that the database failed.", committer.failures
        )

    def text(self) -> bytes:
        return generate_latest(self._registry)
