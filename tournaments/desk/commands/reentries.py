"""Building a player's next entry: a first entry, or a re-entry within the limits."""

from collections import defaultdict
from collections.abc import Sequence

from accounts.models import new_secret
from common.bulk import batches
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts.commands.field import check_free_to_play
from tournaments.log.run import Run
from tournaments.models import Entry, Player

MOST_PLAYERS = 100_000


def new_entries(run: Run, players: Sequence[Player | None]) -> list[Entry]:
    """An unsaved entry, with the next number, for each of these players who have never had one."""
    last = run.tournament.entries.order_by("number").values_list("number", flat=True).last() or 0
    if last + len(players) > MOST_PLAYERS:
        raise Refused(_("A tournament holds at most {most:,} players.").format(most=MOST_PLAYERS))
    numbered = enumerate(players, last + 1)
    return [Entry(player=player, number=number, secret=new_secret()) for number, player in numbered]


def first_entries(run: Run, players: Sequence[Player | None]) -> list[Entry]:
    """An unsaved entry for each player. A player who has had an entry before keeps their number."""
    by_player = defaultdict(list)
    for batch in batches(player.pk for player in players if player):
        in_batch = run.tournament.entries.filter(player__in=batch).select_related("player", "stint")
        for entry in in_batch.order_by("id"):
            by_player[entry.player_id].append(entry)
    # A player with earlier entries has unregistered, or played another flight.
    earlier = [by_player.get(player.pk) if player else None for player in players]
    new = iter(
        new_entries(run, [player for player, had in zip(players, earlier, strict=True) if not had])
    )
    return [
        _another_entry(run, had[-1], [entry for entry in had if not entry.void])
        if had
        else next(new)
        for had in earlier
    ]


def next_entry(run: Run, earlier: Entry) -> Entry:
    """An unsaved re-entry for the player of `earlier`."""
    standing = run.tournament.entries.valid().filter(number=earlier.number).with_seats()
    return _another_entry(run, earlier, list(standing))


def is_first_here(run: Run, entry: Entry) -> bool:
    """Whether this unsaved entry is its player's first in this flight."""
    return (
        entry.bullet == 1 or not run.tournament.field.valid().filter(number=entry.number).exists()
    )


def check_first_here(run: Run, player: Player) -> None:
    """Refuse a player who has entered this flight before."""
    entries = run.tournament.field.valid().filter(player=player).with_seats().current_last()
    if latest := entries.last():
        if latest.is_in:
            check_free_to_play(run, latest)
        message = _("{name} is out. To sell another entry, choose Re-enter at the desk.")
        raise Refused(message.format(name=player.label))


def _another_entry(run: Run, earlier: Entry, standing: Sequence[Entry]) -> Entry:
    """Check the limits, and build an entry with the same number and private link as `earlier`.

    `standing` is the player's entries that are not void.
    """
    for playing in (entry for entry in standing if entry.is_in):
        check_free_to_play(run, playing)
    run.check_not_disqualified(earlier)
    # The limit on re-entries is for each flight.
    used = sum(entry.flight_id == run.flight.pk for entry in standing)
    most, name = run.tournament.max_reentries, earlier.label
    if standing and not (used or run.flight.repeat_players):
        message = _("{name} has played {flight}, and this flight takes only new players.")
        run.refuse_unless_overruled(
            message.format(name=name, flight=run.flight_of(standing[0]).label)
        )
    if most == 0 and used:
        run.refuse_unless_overruled(
            _("{name} is out, and this event has no re-entry.").format(name=name)
        )
    elif most is not None and used > most:
        message = _("{name} has reached the re-entry limit of {most}.")
        run.refuse_unless_overruled(message.format(name=name, most=most))
    return Entry(
        player=earlier.player,
        number=earlier.number,
        secret=earlier.secret,
        bot=earlier.bot,
        bullet=len(standing) + 1,
    )
