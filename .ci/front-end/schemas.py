"""Prints a JSON schema of everything that the server sends to the scripts.

check-scripts turns it into TypeScript types, so the scripts are checked against today's models.
"""

import json
import os
import re
from typing import Any

import django
from django.template import Context, Template
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shuffleup.settings")
django.setup()  # before any import of a model

from tables.replayer import Moment  # noqa: E402
from tournaments.play.scored import StaffTableState  # noqa: E402
from tournaments.play.seat import OwnCards, SeatState  # noqa: E402
from tournaments.rules.structure import Level  # noqa: E402
from tournaments.state.live_tables.schemas import TableState  # noqa: E402
from tournaments.state.snapshots import State  # noqa: E402


class Server(BaseModel):
    state: State
    level: Level
    table: TableState
    staff_table: StaffTableState
    seat: SeatState
    own_cards: OwnCards
    replay_moment: Moment


class AsSent(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        return True  # a field with a default is sent too

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # each title would become a type


def word_keys() -> list[str]:
    """The keys that `say` accepts in static/common/words.js."""
    tags = Template("{% load words %}{% script_words %}{% table_words %}")
    html = tags.render(Context({"actor": True}))
    return [key for words in re.findall(r">(\{.*?)</script>", html) for key in json.loads(words)]


if __name__ == "__main__":
    schema = Server.model_json_schema(mode="serialization", schema_generator=AsSent)
    schema["properties"]["word"] = {"enum": word_keys()}
    schema["required"].append("word")
    print(json.dumps(schema))
