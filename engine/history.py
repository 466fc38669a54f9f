"""A hand's history in plain words.

It is written from a view, so it names no card that the viewer may not see.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.cards import FACE_DOWN, Cards
from engine.pots import Pot
from engine.stakes import BOARD_SIZE, AnteKind, Betting, Stakes, Street
from engine.state import Did, Step
from engine.translation import gettext as _
from engine.translation import number, phrase, phrase_noop
from engine.visibility import PublicView, View, holes_in, public_part

Names = Mapping[int, str]
_DID = {
    Did.ANTE: phrase_noop("{name} antes {chips:,}"),
    Did.SMALL_BLIND: phrase_noop("{name} posts the small blind, {chips:,}"),
    Did.BIG_BLIND: phrase_noop("{name} posts the big blind, {chips:,}"),
    Did.STRADDLE: phrase_noop("{name} straddles for {chips:,}"),
    Did.FOLD: phrase_noop("{name} folds"),
    Did.CHECK: phrase_noop("{name} checks"),
    Did.CALL: phrase_noop("{name} calls {chips:,}"),
    Did.BET: phrase_noop("{name} bets {to:,}"),
    Did.RAISE: phrase_noop("{name} raises to {to:,}"),
    Did.COMPLETE: phrase_noop("{name} completes to {to:,}"),
    Did.RETURN: phrase_noop("{name} takes back {chips:,}, uncalled"),
    Did.RUN_IT_TWICE: phrase_noop("The players agree to run it twice"),
    Did.SHOW: phrase_noop("{name} shows {cards}"),
    Did.MUCK: phrase_noop("{name} mucks"),
    Did.KILL: phrase_noop("{name} has a dead hand"),
    Did.VOID: phrase_noop("The hand is void, and every chip goes back"),
    Did.AWARD: phrase_noop("A pot is awarded to {winners}"),
    Did.CORRECT: phrase_noop("{chips:,} of {name}’s winnings go to {winners}"),
}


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
        stack = number(public.setup.stack_of(player.seat))
        lines.append(f"{who} ({player.position}), {stack}{cards}")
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
        Betting.NO_LIMIT: phrase("No-limit Hold'em, blinds {small:,}/{big:,}"),
        Betting.POT_LIMIT: phrase("Pot-limit Hold'em, blinds {small:,}/{big:,}"),
        Betting.FIXED_LIMIT: phrase(
            "Fixed-limit Hold'em {low:,}/{high:,}, blinds {small:,}/{big:,}"
        ),
    }[stakes.betting]
    low, high = stakes.bet_size(Street.PREFLOP), stakes.bet_size(Street.RIVER)
    game = game.format(small=stakes.small_blind, big=stakes.big_blind, low=low, high=high)
    with_ante = {
        AnteKind.EVERY_PLAYER: phrase("{game}, ante {ante:,}"),
        AnteKind.BIG_BLIND: phrase("{game}, big blind ante {ante:,}"),
        AnteKind.BUTTON: phrase("{game}, button ante {ante:,}"),
    }[stakes.ante_kind]
    return with_ante.format(game=game, ante=stakes.ante) if stakes.ante else game


def street_name(street: Street) -> str:
    return (phrase("Pre-flop"), phrase("Flop"), phrase("Turn"), phrase("River"))[street]


def pot_name(pot: Pot, pots: Sequence[Pot]) -> str:
    """What `pot` is called among `pots`: "the pot", "the main pot" or "side pot 2"."""
    sides = max(other.number for other in pots)
    if pot.number:
        name = (
            phrase("side pot {number}").format(number=pot.number)
            if sides > 1
            else phrase("the side pot")
        )
    else:
        name = phrase("the main pot") if sides else phrase("the pot")
    if any(other.run for other in pots if other.number == pot.number):
        template = (
            phrase("{pot} on the second board") if pot.run else phrase("{pot} on the first board")
        )
        return template.format(pot=name)
    return name


def sentence(public: PublicView, step: Step, names: Names, only_entered: bool = False) -> str:
    """One step of the log in words, such as "Ann raises to 600".

    With `only_entered`, it leaves out cards that a dealer did not enter.
    """

    def shown(cards: Cards) -> str:
        return "" if only_entered and "??" in cards else _cards(cards)

    if step.did is Did.BOARD:
        template = (
            phrase("{street}, second board {cards}") if step.run else phrase("{street} {cards}")
        )
        board = public.boards[step.run][: BOARD_SIZE[step.street]]
        return template.format(street=street_name(step.street), cards=shown(board))
    template = phrase(_DID[step.did])
    if step.ruled and step.did is Did.FOLD:
        template = phrase("{name} folds, leaving {to:,} in the pot")
    words = template.format(
        name=names[step.seat] if step.seat else "",
        chips=step.chips,
        to=step.to,
        cards=shown(public.player(step.seat).cards) if step.seat else "",
        winners=_joined_names(step.winners, names),
    )
    is_all_in = step.all_in and step.chips
    return phrase("{action} and is all-in").format(action=words) if is_all_in else words


def result_lines(public: PublicView, names: Names) -> Iterator[str]:
    if not public.result:
        return
    pots = [payout.pot for payout in public.result.payouts]
    for pot, winners, shares in public.result.payouts:
        for seat, chips in zip(winners, shares, strict=True):
            best = public.player(seat).best[pot.run] if len(pot.seats) > 1 else None
            if len(winners) > 1:
                template = phrase("{name} takes {chips:,} as a share of {pot}")
            else:
                template = phrase("{name} wins {pot}, {chips:,}")
            line = template.format(name=names[seat], chips=chips, pot=pot_name(pot, pots))
            yield (
                phrase("{wins}, with {hand}").format(wins=line, hand=best.description)
                if best
                else line
            )
    for bust in public.result.busts:
        template = phrase("{name} is knocked out by {winners}")
        yield template.format(name=names[bust.seat], winners=_joined_names(bust.by, names))


def _cards(cards: Cards) -> str:
    return f"[{' '.join(cards)}]"


def _joined_names(seats: Sequence[int], names: Names) -> str:
    *most, last = [names[seat] for seat in seats] or [""]
    return phrase("{most} and {last}").format(most=", ".join(most), last=last) if most else last
