"""A hand's history in plain words.

It is written from a view, so it names no card that the viewer may not see.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.cards import FACE_DOWN, Cards
from engine.pots import Pot
from engine.stakes import BOARD_SIZE, AnteKind, Betting, Stakes, Street
from engine.state import Did, Step
from engine.translation import gettext as _
from engine.visibility import PublicView, View, holes_in, public_part

Names = Mapping[int, str]


def text(
    view: View,
    names: Names | None = None,
    title: str = "",
    notes: Iterable[tuple[int, str]] = (),
) -> str:
    """The whole history as text.

    Each of `notes` is a pair: how many steps come before the note, and its text.
    """
    public, holes = public_part(view), holes_in(view)
    names = names_for(public, names)
    lines = [title] if title else []
    lines.append(game_name(public.setup.stakes))
    for player in sorted(public.players, key=lambda player: player.seat):
        seat = _("Seat {seat}").format(seat=player.seat)
        who = seat if names[player.seat] == seat else f"{seat}: {names[player.seat]}"
        cards = "" if holes[player.seat] == FACE_DOWN else f" {_cards(holes[player.seat])}"
        lines.append(f"{who} ({player.position}), {public.setup.stack_of(player.seat):,}{cards}")
    lines += ["", street_name(Street.PREFLOP)]
    steps_and_notes: list[tuple[int, str | Step]] = [*notes, *enumerate(public.log)]
    for _place, step in sorted(steps_and_notes, key=lambda line: line[0]):
        if isinstance(step, str):
            lines.append(f"  * {step}")
        else:
            narration = sentence(public, step, names)
            lines += ["", narration] if step.did is Did.BOARD else [f"  {narration}"]
    if ending := list(result_lines(public, names)):
        lines += ["", _("Result"), *(f"  {line}" for line in ending)]
    return "\n".join(lines) + "\n"


def names_for(public: PublicView, names: Names | None) -> dict[int, str]:
    """A name for every seat, with any line breaks in it removed."""
    return {
        player.seat: " ".join((names or {}).get(player.seat, "").split())
        or _("Seat {seat}").format(seat=player.seat)
        for player in public.players
    }


def game_name(stakes: Stakes) -> str:
    game = {
        Betting.NO_LIMIT: _("No-limit Hold'em, blinds {small:,}/{big:,}"),
        Betting.POT_LIMIT: _("Pot-limit Hold'em, blinds {small:,}/{big:,}"),
        Betting.FIXED_LIMIT: _("Fixed-limit Hold'em {low:,}/{high:,}, blinds {small:,}/{big:,}"),
    }[stakes.betting]
    if stakes.ante:
        everyone = stakes.ante_kind is AnteKind.EVERY_PLAYER
        game += _(", ante {ante:,}") if everyone else _(", big blind ante {ante:,}")
    low, high = stakes.bet_size(Street.PREFLOP), stakes.bet_size(Street.RIVER)
    return game.format(
        small=stakes.small_blind, big=stakes.big_blind, ante=stakes.ante, low=low, high=high
    )


def street_name(street: Street) -> str:
    return (_("Pre-flop"), _("Flop"), _("Turn"), _("River"))[street]


def pot_name(pot: Pot, pots: Sequence[Pot]) -> str:
    """What `pot` is called among `pots`: "the pot", "the main pot" or "side pot 2"."""
    sides = max(other.number for other in pots)
    if pot.number:
        name = _("side pot {number}").format(number=pot.number) if sides > 1 else _("the side pot")
    else:
        name = _("the main pot") if sides else _("the pot")
    if any(other.run for other in pots if other.number == pot.number):
        template = _("{pot} on the second board") if pot.run else _("{pot} on the first board")
        return template.format(pot=name)
    return name


def sentence(public: PublicView, step: Step, names: Names) -> str:
    """One step of the log in words, such as "Ann raises to 600"."""
    if step.did is Did.BOARD:
        street = street_name(step.street)
        if step.run:
            street = _("{street}, second board").format(street=street)
        return f"{street} {_cards(public.boards[step.run][: BOARD_SIZE[step.street]])}"
    template = _template_for(step.did)
    if step.ruled and step.did is Did.FOLD:
        template += _(", leaving {to:,} in the pot")
    if step.all_in and step.chips:
        template += _(" and is all-in")
    return template.format(
        name=names[step.seat] if step.seat else "",
        chips=step.chips,
        to=step.to,
        cards=_cards(public.player(step.seat).cards) if step.seat else "",
        winners=_joined_names(step.winners, names),
    )


def result_lines(public: PublicView, names: Names) -> Iterator[str]:
    if not public.result:
        return
    pots = [payout.pot for payout in public.result.payouts]
    for pot, winners, shares in public.result.payouts:
        for seat, chips in zip(winners, shares, strict=True):
            best = public.player(seat).best[pot.run] if len(pot.seats) > 1 else None
            if len(winners) > 1:
                template = _("{name} takes {chips:,} as a share of {pot}")
            else:
                template = _("{name} wins {pot}, {chips:,}")
            line = template.format(name=names[seat], chips=chips, pot=pot_name(pot, pots))
            yield (
                _("{wins}, with {hand}").format(wins=line, hand=best.description) if best else line
            )
    for bust in public.result.busts:
        template = _("{name} is knocked out by {winners}")
        yield template.format(name=names[bust.seat], winners=_joined_names(bust.by, names))


def _template_for(did: Did) -> str:
    return {
        Did.ANTE: lambda: _("{name} antes {chips:,}"),
        Did.SMALL_BLIND: lambda: _("{name} posts the small blind, {chips:,}"),
        Did.BIG_BLIND: lambda: _("{name} posts the big blind, {chips:,}"),
        Did.STRADDLE: lambda: _("{name} straddles for {chips:,}"),
        Did.FOLD: lambda: _("{name} folds"),
        Did.CHECK: lambda: _("{name} checks"),
        Did.CALL: lambda: _("{name} calls {chips:,}"),
        Did.BET: lambda: _("{name} bets {to:,}"),
        Did.RAISE: lambda: _("{name} raises to {to:,}"),
        Did.COMPLETE: lambda: _("{name} completes to {to:,}"),
        Did.RETURN: lambda: _("{name} takes back {chips:,}, uncalled"),
        Did.RUN_IT_TWICE: lambda: _("The players agree to run it twice"),
        Did.SHOW: lambda: _("{name} shows {cards}"),
        Did.MUCK: lambda: _("{name} mucks"),
        Did.KILL: lambda: _("{name} has a dead hand"),
        Did.VOID: lambda: _("The hand is void, and every chip goes back"),
        Did.AWARD: lambda: _("A pot is awarded to {winners}"),
        Did.CORRECT: lambda: _("{chips:,} of {name}’s winnings go to {winners}"),
    }[did]()


def _cards(cards: Cards) -> str:
    return f"[{' '.join(cards)}]"


def _joined_names(seats: Sequence[int], names: Names) -> str:
    return _(" and ").join(names[seat] for seat in seats)
