"""The bracket, or a shootout's tables, for anybody who follows."""

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.state.bracket import Bracket
from tournaments.web.visits import Visit, public_page

MOST_IN_A_TREE = 16  # matches in its first column
MATCHES_A_PAGE = 48


@public_page
def bracket(visit: Visit) -> HttpResponse:
    if not visit.tournament.has_rounds:
        return redirect(visit.tournament)
    drawn = Bracket(visit.standings)
    tree = drawn.tree(MOST_IN_A_TREE)
    listed = range(1, tree[0].number if tree else drawn.in_play + 1)
    number = visit.number("round")
    if number is None or number not in listed:
        number = 0 if tree else drawn.in_play
    page = visit.page_of(drawn.match_numbers(number), MATCHES_A_PAGE)
    return visit.show(
        "seating/bracket",
        tree=tree,
        listed=[drawn.round(earlier) for earlier in listed],
        round=drawn.round(number, drawn.matches(number, list(page))) if number else None,
        page=page,
    )
