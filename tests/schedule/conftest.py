import pytest


@pytest.fixture
def night(unchecked_night):
    return unchecked_night


class Recurring:
    """One series, through the API."""

    def __init__(self, api, answer):
        self.api, self.answer, self.path = api, answer, f"/series/{answer['id']}"

    def do(self, action="", status=200, **body):
        return self.api.post(f"{self.path}/{action}".rstrip("/"), body, status)

    def dates(self, most=4):
        return self.api.get(f"{self.path}/dates?limit={most}")["items"]

    def statuses(self, most=4):
        return {each["date"][5:]: each["status"] for each in self.dates(most)}

    def slug_on(self, day):
        return next(each["slug"] for each in self.dates(30) if each["date"] == day)


@pytest.fixture
def template(time, night):
    """It is 3 pm on Friday 6 March 2026 in New York, two days before the clocks go forward."""
    return night(name="Back Office", time_zone="America/New_York", public=False)


@pytest.fixture
def fridays(api, template):
    def start(**plan):
        usual = {
            "template": template.slug,
            "name": "Deepstack",
            "public": True,
            "weekdays": ["fri"],
        }
        return Recurring(api, api.post("/series", usual | plan, 201))

    return start
