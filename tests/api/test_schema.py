"""Schemathesis, on the API's own description."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.api import Table, bearer, client
from tests.support.pictures import picture
from thdaw.web.api import operations, play, seats, tables, writing

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]
OPERATIONS = [
    (method, route.path)
    for module in (play, seats, tables, operations, writing)
    for route in module.router.routes
    for method in route.methods
    # A picture's bytes cannot be made from its description, and tests/story tries bad ones.
    if route.include_in_schema and not route.path.endswith("/pictures")
]


WRITTEN = {
    "entry": lambda table: table.say("gm", "Rain."),
    "dossier": lambda table: table.dossier("The dock"),
    "picture": lambda table: table.upload("gm", picture()),
}


@pytest.fixture(scope="module")
def schema(server):
    with client(server.url) as http:
        described = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    # The token is ours to give, and unknown query parameters are ignored on purpose.
    described.config.generation.update(with_security_parameters=False, allow_extra_parameters=False)
    return described


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_an_operation_keeps_to_its_description(schema, server, http, method, path):
    operation = schema[path][method]
    table = Table.demo(http)
    statuses = set()
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @given(cases)
    @settings(
        max_examples=100 if path.endswith(("commands", "dossiers", "journal")) else 15,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def check(case):
        nonlocal table
        if table.request("gm", "GET", "/links/screen").status_code != 200:
            table = Table.demo(http)  # An earlier case deleted it, or gave the GM's seat away.
        real = {"table_id": table.id, "seat": table.seats["JC"]}
        real |= {name: make(table) for name, make in WRITTEN.items() if f"{{{name}}}" in path}
        for name in real.keys() & (case.path_parameters or {}).keys():
            case.path_parameters[name] = real[name]
        if "after" in (case.query or {}):
            case.query["wait"] = 0
        answer = case.call(base_url=server.url, headers=bearer(table.tokens["gm"]))
        statuses.add(answer.status_code)
        case.validate_response(answer, checks=CHECKS)

    check()
    # Only a real export can be imported, and tests/store fuzzes those.
    assert path.endswith("import") or min(statuses) < 300
