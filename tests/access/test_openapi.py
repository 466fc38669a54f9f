"""schemathesis, against our own OpenAPI. SCHEMATHESIS_EXAMPLES makes it hunt for longer."""

import json
import os
import re
from datetime import timedelta
from urllib.parse import urlencode

import httpx
import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.access import routes
from tests.access.card_room import rolled_back
from tests.support import slow_except

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 6))
SLICES = 20


def properties(schema):
    name = re.search(r"schemas/(\w+)", json.dumps(schema))[1]
    return routes.openapi()["components"]["schemas"][name]["properties"]


def test_models_that_share_a_name_are_each_described(client):
    assert client.get("/api/v1/openapi.json").json() == routes.openapi()
    audit, path = "/api/v1/tournaments/{slug}/chips/audit", "/api/v1/tournaments/{slug}"
    assert "correct" in properties(routes.described("POST", audit)["requestBody"])
    assert "issued" in properties(routes.described("GET", audit)["responses"]["200"])
    assert "clock" in properties(routes.described("GET", path)["responses"]["200"])
    named = set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(routes.openapi())))
    assert named <= set(routes.openapi()["components"]["schemas"])


@pytest.fixture(scope="module")
def operations():
    schema = schemathesis.openapi.from_dict(routes.openapi())
    return [each.ok() for each in schema.get_all_operations()]


@pytest.mark.postgresql
@pytest.mark.parametrize("part", slow_except(range(SLICES), 0))
def test_every_answer_is_as_described_and_none_is_a_server_error(room, operations, part):
    _browser, director = room.viewer("director")
    phone = room.phone.api.client
    director.raise_request_exception = True
    faults = []
    for operation in operations[part::SLICES]:
        seated = {"slug": room.dealt.slug} if re.search(r"/seat\b", operation.path) else {}
        address = room.address(operation.path, **seated)
        try:
            hunt(room, operation, phone if seated else director, address)
        except (Exception, FailureGroup) as fault:  # so that one run lists them all
            notes = re.findall(r"(?:query|body)=.*", "".join(getattr(fault, "__notes__", ())))
            faults.append(f"{operation.label}: {fault!s:.600} {notes}")
    assert not faults, "\n".join(faults)


def hunt(room, operation, client, address):
    real = dict.fromkeys(re.findall(r"{(\w+)}", operation.path), 1)  # `address` has the real ones
    cases = operation.as_strategy(path_parameters=real)
    if operation.query or operation.body:
        cases |= operation.as_strategy(GenerationMode.NEGATIVE, path_parameters=real)

    @hypothesis.settings(
        max_examples=EXAMPLES,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate],
    )
    @hypothesis.given(case=cases, real_ids=hypothesis.strategies.booleans())
    def attempt(case, real_ids):
        body = case.body
        if isinstance(body, dict) and real_ids:  # or it would seldom get past a 404
            known = [name for name in body if re.search("_ids?$|^table$", name)]
            body = body | {name: room.samples[name] for name in known if name in room.samples}
        content = body if isinstance(body, bytes) else json.dumps(body, default=lambda _: None)
        query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
        with rolled_back():
            sent = client.generic(case.method, f"{address}?{query}", content, "application/json")
        request = httpx.Request(case.method, f"http://testserver{address}", content=b"")
        answer = httpx.Response(
            sent.status_code, headers=dict(sent.headers), content=sent.content, request=request
        )
        answer.elapsed = timedelta()
        case.validate_response(answer, checks=[not_a_server_error, response_schema_conformance])

    attempt()
