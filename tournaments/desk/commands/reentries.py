"""Which entry a player may buy next: their first here, or another under the same number."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import new_secret
from common.bulk import batches
from engine.refusal import Refused
from tournaments.busts.commands.field import check_free_to_play
from tournaments.log.run import Run
from tournaments.models import Entry, Player

MOST_PLAYERS = 100_000


def first_entries(run: Run, players: Sequence[Player | None]) -> list[Entry]:
    entries = run.tournament.entries
    last = entries.aggregate(last=Max("number"))["last"] or 0
    if last + len(players) > MOST_PLAYERS:
        raise Refused(_("A tournament holds at most {most:,} players.").format(most=MOST_PLAYERS))
    known = defaultdict(list)
    for batch in batches(player.pk for player in players if player):
        for entry in (
            entries.filter(player__in=batch).select_related("player", "stint").order_by("id")
        ):
            known[entry.player_id].append(entry)
    made = []
    for player in players:
        if player and (own := known.get(player.pk)):  # they unregistered, or played another flight
            made.append(_another(run, own[-1], [entry for entry in own if not entry.void]))
        else:
            last += 1
            made.append(Entry(player=player, number=last, secret=new_secret()))
    return made


def next_entry(run: Run, earlier: Entry) -> Entry:
    own = run.tournament.entries.standing().filter(number=earlier.number).with_seats()
    return _another(run, earlier, list(own))


def _another(run: Run, earlier: Entry, own: Sequence[Entry]) -> Entry:
    """With the same number, and so the same link. `own` are the player's that stand."""
    for playing in (entry for entry in own if entry.is_in):
        check_free_to_play(run, playing)
    run.check_not_disqualified(earlier)
    used = sum(entry.flight_id == run.flight.pk for entry in own)  # the limit is for each flight
    most, name = run.tournament.max_reentries, earlier.label
    if own and not (used or run.flight.repeat_players):
        said = _("{name} has played {flight}, and this flight takes only new players.")
        run.refuse_unless_overruled(said.format(name=name, flight=run.flight_of(own[0]).label))
    if most == 0 and used:
        run.refuse_unless_overruled(
            _("{name} is out, and this event has no re-entry.").format(name=name)
        )
    elif most is not None and used > most:
        said = _("{name} has reached the re-entry limit of {most}.")
        run.refuse_unless_overruled(said.format(name=name, most=most))
    return Entry(
        player=earlier.player,
        number=earlier.number,
        secret=earlier.secret,
        bot=earlier.bot,
        bullet=len(own) + 1,
    )


def is_first_here(run: Run, entry: Entry) -> bool:
    """Of an entry that is not saved yet: whether its player has had none in this flight."""
    own = run.tournament.field.standing().filter(number=entry.number)
    return entry.bullet == 1 or not own.exists()


def check_first_here(run: Run, player: Player) -> None:
    own = run.tournament.field.standing().filter(player=player).with_seats().current_last()
    if latest := own.last():
        if latest.is_in:
            check_free_to_play(run, latest)
        said = _("{name} is out. To sell another entry, choose Re-enter at the desk.")
        raise Refused(said.format(name=player.label))
