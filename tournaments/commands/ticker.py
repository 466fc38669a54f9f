"""Tonight's lines along the foot of the display."""

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.rules.revisions import Stale


class TickerSet(Fact):
    kind = "ticker_set"
    text: str  # empty if it was cleared
    before: str

    def sentence(self, words: Words) -> str:
        said = _("Tonight’s ticker: “{text}”") if self.text else _("Tonight’s ticker was cleared.")
        return said.format(text=" · ".join(self.text.splitlines()))

    def touched(self) -> set[str]:
        return {"ticker"}

    def undo(self, run: Run) -> None:
        run.save_flight(ticker=self.before)


@command(Role.FLOOR, after_finish=True)
def set_ticker(run: Run, text: str, from_text: str | None = None) -> TickerSet:
    """Replace tonight's lines, which come before the venue's own. No text clears them."""
    if from_text not in (None, run.flight.ticker):
        raise Stale(_("tonight’s ticker"))
    if text == run.flight.ticker:
        raise Refused(_("Nothing has changed."))
    fact = TickerSet(text=text, before=run.flight.ticker)
    run.save_flight(ticker=text)
    return fact
