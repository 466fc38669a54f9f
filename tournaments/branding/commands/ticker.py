"""Tonight's lines along the foot of the display."""

from typing import Any

from django.http import QueryDict
from pydantic import Field

from accounts.models import Role
from common.revisions import Stale
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.rules.looks import Ticker


class TickerSet(Fact):
    kind = "ticker_set"
    may_change_results = False
    typed_fields = ("text", "before")
    text: str  # empty if it was cleared
    before: str

    def sentence(self, words: Words) -> str:
        template = (
            _("Tonight’s ticker: “{text}”") if self.text else _("Tonight’s ticker was cleared.")
        )
        return template.format(text=" · ".join(self.text.splitlines()))

    def touched(self) -> set[str]:
        return {"ticker"}

    def undo(self, run: Run) -> None:
        run.save_flight(ticker=self.before)


class TonightsTicker(Body):
    text: Ticker = Field(default="", description="Its lines are shown one at a time")
    from_text: Ticker | None = Field(default=None, description="Refused if it now says another")

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        return {"from_text": form.get("from_text")}  # kept if empty: the ticker was blank


@command("ticker", Role.FLOOR, after_finish=True)
def set_ticker(run: Run, body: TonightsTicker) -> TickerSet:
    """Replace tonight's lines, which come before the venue's own. No text clears them.

    It is refused if `from_text` is given and the ticker now says something else.
    """
    if body.from_text not in (None, run.flight.ticker):
        raise Stale(_("tonight’s ticker"))
    if body.text == run.flight.ticker:
        raise Refused(_("Nothing has changed."))
    fact = TickerSet(text=body.text, before=run.flight.ticker)
    run.save_flight(ticker=body.text)
    return fact
