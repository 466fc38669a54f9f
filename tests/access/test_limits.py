"""The sizes in docs/reference/security.md. Those of bodies and frames need a real server."""

import pytest

from tests.access import routes

EVENT = "/tournaments/{slug}"


@pytest.mark.parametrize(
    ("most", "path", "field", "more"),
    [
        (100, "/players", "name", {}),
        (100, f"{EVENT}/settings", "name", {}),
        (100, "/leagues", "name", {}),
        (60, "/looks", "name", {}),
        (60, "/staff/accounts", "name", {"role": "floor", "password": "felt and chips"}),
        (60, "/staff/links", "label", {"role": "floor"}),
        (40, "/players", "phone", {"name": "Wren"}),
        (40, "/players", "member_number", {"name": "Wren"}),
        (40, "/tvs/{tv_id}", "name", {}),
        (254, "/players", "email", {"name": "Wren"}),
        (200, f"{EVENT}/announcements", "text", {}),
        (300, f"{EVENT}/hand-for-hand/end", "reason", {}),
        (4000, "/players", "notes", {"name": "Wren"}),
        (4000, "/house-rules", "text", {"title": "Long"}),
    ],
)
def test_text_may_be_as_long_as_stated_and_no_longer(room, most, path, field, more):
    said = room.api.post(room.address(path), more | {field: "é" * (most + 1)}, 422)["detail"]
    assert said.startswith(f"{field}: use at most {most} characters")
    room.api.post(room.address(path), more | {field: "é" * most})


def test_no_field_of_the_api_takes_text_without_limit(room):
    for method, path in routes.operations():
        fields = (routes.body_schema(method, path) or {}).get("properties", {})
        for name in [k for k, v in fields.items() if "string" in str(v) and "maxL" not in str(v)]:
            if "/seat/" not in path:  # which take no text, and no director
                body = routes.needed(room, path) | {name: "a" * 4001}
                said = room.api.post(room.address(path).removeprefix(routes.API), body, 422)
                assert name in said["detail"], path


def test_a_form_may_have_ten_thousand_fields(client, db):
    def sent(count):
        return client.post("/login", "&".join(["a=1"] * count), "application/x-www-form-urlencoded")

    assert (sent(10_000).status_code, sent(10_001).status_code) == (200, 400)
