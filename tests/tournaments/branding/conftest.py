import pytest

CHIPS = [
    {"value": value, "colour": colour}
    for value, colour in [(5, "red"), (50, "Light blue"), (250, "#0A0"), (1000, "yellow")]
]


@pytest.fixture
def look(api):
    """The address of the installation's one look, in the API and as a page."""
    details = {"name": "The Crown", "background": "#5c1326", "ticker": "Pies", "chips": CHIPS}
    return f"/looks/{api.post('/looks', details, 201)['id']}"
