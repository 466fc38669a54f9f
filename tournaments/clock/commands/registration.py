"""Closing and reopening registration by hand."""

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.rules.clock import windows


class RegistrationFact(Fact):
    """A change to `Flight.registration_override`, where None means "follow the structure"."""

    before: bool | None
    after: bool | None

    def touched(self) -> set[str]:
        return {"registration"}

    def undo(self, run: Run) -> None:
        run.save_flight(registration_override=self.before)


class RegistrationClosed(RegistrationFact):
    kind = "registration_closed"

    def sentence(self, words: Words) -> str:
        return _("Registration closed.")


class RegistrationReopened(RegistrationFact):
    kind = "registration_reopened"

    def sentence(self, words: Words) -> str:
        if self.after:
            return _("Registration reopened, until a director closes it.")
        return _("Registration reopened.")


@command("registration/close", Role.DIRECTOR)
def close_registration(run: Run) -> RegistrationClosed:
    """Close registration now."""
    if not run.windows.registration:
        raise Refused(_("Registration is closed already."))
    return RegistrationClosed(**_override(run, False))


@command("registration/reopen", Role.DIRECTOR, after_finish=True)
def reopen_registration(run: Run) -> RegistrationReopened:
    """Reopen registration. Past its scheduled end, it stays open until it is closed by hand."""
    if run.windows.registration:
        raise Refused(_("Registration is open already."))
    still_scheduled = windows(run.clock, run.tournament.levels).registration
    return RegistrationReopened(**_override(run, None if still_scheduled else True))


def check_open(run: Run) -> None:
    run.check_under_way()
    if not run.windows.registration:
        run.refuse_unless_overruled(_("Registration is closed."))


def _override(run: Run, after: bool | None) -> dict[str, bool | None]:
    before = run.flight.registration_override
    run.save_flight(registration_override=after)
    return {"before": before, "after": after}
