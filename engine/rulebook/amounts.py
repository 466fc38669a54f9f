"""How much a bet or raise is, and how much it may be."""

from engine.rulebook.entries import Subject, derived, part, roberts, wsop, wsop_cash

rule = Subject("Bet and raise sizes").rule
AMOUNTS = (
    rule(
        "45",
        "The minimum raise and the 50% rule",
        part(
            "A",
            (
                "A raise must go up by at least as much as the biggest full bet or raise so far on "
                "this street, and never by less than the big blind. An all-in for less puts up the "
                "price of a call but does not alter that step."
            ),
        ),
        (
            "If you put out more than a call without saying “raise”, look at the extra. Less than "
            "half a step is a call, and you get the extra back. Half or more is a raise, and is "
            "brought up to the minimum if it falls short. Saying “raise” first commits you to the "
            "minimum at least. An all-in is simply worth what it is."
        ),
        part("B", "The number you give after “raise” is your total bet, not the amount on top."),
        wsop("The first bet of a street is one big blind or more, unless it is all you have."),
        example=(
            "The bet is 800, so the least raise is to 1,600. In silence, 1,100 is a call and 1,200 "
            "must be made up to 1,600."
        ),
        words="min raise, minraise, half raise, fifty percent, 50 percent, short raise",
    ),
    rule(
        "46",
        "One oversized chip",
        (
            "Facing a bet or a blind, one large chip put out in silence is only a call, even if "
            "you have no other. To raise with it, say “raise” before it touches the table: unless "
            "you name a figure, you then raise as much as the chip permits."
        ),
        "If nobody has bet, the chip bets as much as it permits.",
        wsop_cash("In pot-limit that is no more than the pot."),
        example="The bet is 300 and you toss in a 5,000 chip without a word. You have called 300.",
        words="one chip rule, single chip, big chip, overchip",
    ),
    rule(
        "47",
        "Several chips without a word",
        (
            "Facing a bet, you put out two or more chips and say nothing. Imagine one of the "
            "smallest of them taken away."
        ),
        (
            "If the rest would not pay for the call, you needed them all, so it is a call. That "
            "holds even when they were your last chips."
        ),
        (
            "If the rest would pay for it, then you are all-in when you have nothing behind. "
            "Otherwise the 50% test of rule 45 decides between a call and a raise."
        ),
        "None of this applies if you said “raise” or “all-in” first.",
        example=(
            "The bet is 700. Two 500s are a call, because one would not be enough. Three 500s are "
            "a raise to 1,500."
        ),
        words="multiple chip bet, multi-chip, two chips, silent bet, call or raise",
    ),
    rule(
        "48",
        "Adding to chips already in front of you",
        (
            "When you face a raise and add chips in silence, what you do with your earlier chips "
            "matters."
        ),
        (
            "If they are less than the call and you leave them alone, one oversized chip is a "
            "call. So are several, if the pile would be short without one of the smallest new "
            "chips. If it would not, the whole pile gets the 50% test of rule 45."
        ),
        (
            "If they are less than the call and you take them all back, only the new chips are "
            "read, by rule 46 or rule 47."
        ),
        (
            "If you take back only some, or if they were already enough to call, all the chips "
            "left out make one bet and get the 50% test. Old and new chips scooped together and "
            "pushed forward may be read as one bet under rule 47."
        ),
        part(
            "B",
            (
                "After plainly pulling back a chip in the face of a raise, you must call or raise. "
                "You can no longer fold."
            ),
        ),
        words="prior bet chips, previous bet, pull back, blind still out, top up",
    ),
    rule(
        "49",
        "When an all-in reopens the betting",
        part(
            "A",
            (
                "In no-limit and pot-limit, once you have acted you can raise again only if the "
                "bet has gone up by at least a full raise since. Small all-ins count together "
                "towards that. They do not increase the size of the minimum raise."
            ),
        ),
        part("B", "In fixed-limit, an increase of half a bet is enough."),
        wsop_cash(
            "Checking is acting, so after a check you cannot raise a single all-in that is "
            "below the minimum bet. In fixed-limit, an all-in of less than half a bet can be "
            "completed to a full one by a player who may still raise. One of half or more is "
            "treated as a whole bet, and a raise goes one bet above it."
        ),
        example=(
            "Ann bets 400, Ben is all-in for 600 and Cal calls. Ann may only call or fold. Had "
            "Ben’s all-in been 800, she could raise."
        ),
        words="short all-in, incomplete raise, under raise, can I re-raise, reraise, allin",
    ),
    rule(
        "50",
        "How many raises are allowed",
        (
            "No-limit and pot-limit allow any number. Fixed-limit stops at a cap that the house "
            "sets. The cap still applies when two players are left in a pot, and goes only when "
            "two are left in the whole tournament. Before the flop, the big blind counts as the "
            "first bet."
        ),
        wsop("The cap is five bets: the first and four raises."),
        roberts("The cap is four bets: the first and three raises."),
        words="cap, capped, raise limit, fixed-limit, number of raises",
    ),
    rule(
        "54",
        "Correcting a bet of the wrong size",
        part(
            "A",
            (
                "In no-limit and fixed-limit, a bet or raise below the minimum is topped up, by "
                "its callers too, if it is noticed on the same street. On the river the limit is "
                "the start of the showdown. After another card is dealt, the amount is left as it "
                "was."
            ),
        ),
        part(
            "B",
            (
                "In pot-limit, a pot bet based on too high a count is reduced for everyone "
                "whenever it is noticed on that street. One based on too low a count is raised "
                "only if there has been no substantial action (rule 38) since."
            ),
        ),
        wsop_cash("Being asked to top up a call does not give you the chance to raise."),
        words="underbet, underraise, overbet, bet too small, wrong pot count",
    ),
    rule(
        "56",
        "Pot-limit amounts",
        part("A", "Only in pot-limit can you have the pot counted."),
        part(
            "B",
            (
                "Before the flop, every pot raise is worked out as if both blinds were there in "
                "full, even when one is missing or short."
            ),
        ),
        part("C", "After that, only the chips really in the pot count."),
        part(
            "D",
            (
                "In no-limit, “pot” names no amount. You must then bet or raise by the minimum or "
                "more, and you risk a penalty."
            ),
        ),
        wsop_cash(
            "For the largest raise, first imagine calling. You may then add as much as the pot "
            "would hold."
        ),
        derived(
            "The rulebooks leave antes open, so the house chooses whether they count before "
            "the flop."
        ),
        example=(
            "The pot is 900 and Ann bets 300. Ben’s call would make it 1,500, so he can raise to "
            "1,800 at most."
        ),
        words="bet the pot, pot raise, how much is in the pot, pot count, maximum raise",
    ),
    rule(
        "RP-21",
        "Spreading the pot",
        (
            "In no-limit and fixed-limit, the dealer can fan the chips out for you to see, but "
            "will not add them up."
        ),
        words="how much is in the pot, count the pot",
    ),
    rule(
        "63",
        "Overbetting to get change",
        (
            "Any chip you put out can be counted as part of your bet, even one that was only meant "
            "to make the change simpler."
        ),
        example=(
            "Facing 1,100, you silently put out 5,000 and 100, hoping for 4,000 back. That is a "
            "raise to 5,100."
        ),
        words="making change, extra chip, easier change",
    ),
)
