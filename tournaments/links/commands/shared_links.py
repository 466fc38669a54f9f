"""Replacing the two links that many people share: the unlisted link and the room code."""

from accounts.models import Role, new_secret
from engine.translation import gettext as _
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words


class UnlistedLinkReplaced(Fact):
    kind = "unlisted_link_replaced"
    undoable = False

    def sentence(self, words: Words) -> str:
        return _("The tournament has a new link. The old one no longer opens it.")

    def why_not_undoable(self) -> str:
        return _("A link that has been replaced stays so.")


class RoomCodeReplaced(Fact):
    kind = "room_code_replaced"
    undoable = False

    def sentence(self, words: Words) -> str:
        return _("There is a new player QR code. Phones keep the names that they have picked.")

    def why_not_undoable(self) -> str:
        return _("A code that has been replaced stays so.")


@command("links/new-unlisted", Role.DIRECTOR, after_finish=True)
def replace_unlisted_link(run: Run) -> UnlistedLinkReplaced:
    """Replace the link that opens this tournament while it is unlisted."""
    _replace(run, "watch_secret")
    return UnlistedLinkReplaced()


@command("links/new-room-code", Role.FLOOR, after_finish=True)
def replace_room_code(run: Run) -> RoomCodeReplaced:
    """Replace the QR code by which players pick their names."""
    _replace(run, "room_secret")
    return RoomCodeReplaced()


def _replace(run: Run, column: str) -> None:
    revision = run.tournament.access_revision + 1
    run.save_tournament(**{column: new_secret()}, access_revision=revision)
