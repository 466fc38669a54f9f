from accounts.models import StaffLink
from tests.support.api import Api

BALLROOM = [
    {"numbers": "101-102", "seats": 4, "section": "Red"},
    {"numbers": "110-111", "seats": 4, "section": "Blue"},
]


def plan(api, tables=BALLROOM, **more):
    return api.post("/floor-plans", {"name": "Ballroom", "tables": tables} | more, 201)["id"]


def held(api, plan_id):
    tables = api.get(f"/floor-plans/{plan_id}/tables")["items"]
    return {each["number"]: each["held_by"] for each in tables if each["held_by"]}


def floor(game, name):
    return game.by(Api(StaffLink.objects.create(label=name, role="floor", scope=game.slug).secret))
