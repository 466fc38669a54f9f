"""Showing cards, paying pots, and who finishes where."""

from engine.rulebook.entries import Subject, custom, derived, part, roberts, wsop, wsop_cash

rule = Subject("Showdown and pots").rule
SHOWDOWN = (
    rule(
        "13",
        "Cards speak",
        (
            "A hand is worth what its cards make. Nothing that a player announces makes it better "
            "or worse."
        ),
        words="miscalled hand, misread, declared the wrong hand",
    ),
    rule(
        "14",
        "Showing a hand properly",
        (
            "To claim a pot at showdown, lay both hole cards face up. Once you have, a winning "
            "hand stays the winner even if it is then mucked by mistake. If you never showed it, "
            "you bear the loss."
        ),
        words="tabling, table your cards, show both cards, killed the winning hand",
    ),
    rule(
        "15",
        "Cards thrown in face down",
        (
            "At showdown, cards that you push away face down are not dead yet. They die when they "
            "can no longer be told from the others and got back."
        ),
        words="mucked, retrieve from the muck, live cards, touched the muck",
    ),
    rule(
        "16",
        "Mix-ups at showdown",
        part(
            "B",
            (
                "If you let go of your hand and it cannot be identified beyond doubt, you have "
                "lost it. A bet of yours that was never called comes back to you, as in rule 67."
            ),
        ),
        part(
            "C",
            (
                "The dealer keeps losing hands that were shown out of the muck until the winner "
                "has been given the pot."
            ),
        ),
        words="mucked too early, thought I won, discarded hand",
    ),
    rule(
        "17",
        "Cards face up for an all-in",
        (
            "When a player is all-in and the betting is finished for good, everyone still in turns "
            "their cards over, side pots included. That comes before the rest of the board, and "
            "mucking is not allowed. In hand-for-hand play, wait until the floor says (RP-8)."
        ),
        example=(
            "Ann is all-in, and Ben and Cal both have chips left. All three hands stay hidden "
            "until Ben and Cal have no more betting to do."
        ),
        words="allin showdown, on their backs, flip them over, must show",
    ),
    rule(
        "18",
        "Who shows first",
        (
            "When nobody is all-in, the first to show is whoever made the last bet or raise on the "
            "river. If the river had no bet, it is the first player still in to the left of the "
            "button, no matter who bet earlier. When everyone else has mucked, the remaining "
            "player wins without showing."
        ),
        custom("The others follow clockwise."),
        words="showdown order, last aggressor, order of showing",
    ),
    rule(
        "19",
        "Asking to see a hand",
        (
            "If you called on the river, you have a right to see the hand of the last player to "
            "bet or raise, as long as you still have your cards or have shown them. After mucking "
            "you cannot ask to see anything. Any other request is the floor’s to grant or refuse."
        ),
        words="I want to see that hand, paid to see, show me, called hand",
    ),
    rule(
        "20",
        "Playing the board",
        (
            "Even if your best hand is the five cards on the board, you must show both hole cards "
            "to get your share."
        ),
        words="board plays, chop, split pot",
    ),
    rule(
        "21",
        "The odd chip in a split pot",
        (
            "A tied pot is first broken down into the smallest chips in use. If one is left over, "
            "it belongs to the winner who sits nearest the button’s left."
        ),
        roberts("Nobody gets two. Further odd chips go to the next winners round the table."),
        example=(
            "Two players tie for 2,500 and the smallest chip is 100. The one nearer the button’s "
            "left takes 1,300 and the other 1,200."
        ),
        words="chop, chopped pot, extra chip, tie, uneven",
    ),
    rule(
        "23",
        "Side pots",
        "Every pot is settled separately, with its own odd chips. The main pot is paid last.",
        wsop_cash("The side pot that was made last is paid first."),
        derived(
            "From each opponent you can win no more than you put in yourself. What others bet "
            "above that forms a side pot that you are not in, and a bet that nobody matched "
            "goes back. A big blind ante all belongs to the main pot."
        ),
        example=(
            "Ann is all-in for 500, and Ben and Cal put in 2,000 each. All three play for 1,500. "
            "Only Ben and Cal play for the other 3,000."
        ),
        words="main pot, sidepot, all-in for less, split pot",
    ),
    rule(
        "24",
        "How long you have to dispute a hand",
        (
            "You can question who won until the next hand begins (rule 25). You can question the "
            "amount paid until that next hand has substantial action (rule 38). When the hand "
            "finishes during a break, you have one minute from the awarding of the pot for either."
        ),
        words="wrong winner, pot pushed to wrong player, complaint, challenge, too late",
    ),
)

rule = Subject("The bubble and the prizes").rule
FINISHING = (
    rule(
        "22",
        "Two players out on one hand",
        (
            "In the money, with a big blind ante, players knocked out together at one table are "
            "placed by the chips they had once the ante was paid. More chips means the better "
            "finish. Stacks are compared in the same way when a bounty is at stake."
        ),
        wsop(
            "Compare the stacks as they were when the hand began, before the ante. Players at "
            "different tables who go out on the same hand of hand-for-hand play are tied."
        ),
        custom(
            "Equal stacks tie and split their prizes evenly. A bounty goes to whoever wins the "
            "pot with the loser’s last chip in it."
        ),
        example=(
            "The ante is 1,000. Ann, the big blind, started with 6,000 and Ben with 5,500. Both "
            "lose. Ben finishes higher, since Ann had 5,000 after the ante. The WSOP would put Ann "
            "higher."
        ),
        words=(
            "simultaneous elimination, double knockout, same hand bust, finishing order, tie, "
            "bounty"
        ),
    ),
    rule(
        "RP-8",
        "Hand-for-hand",
        part(
            "A",
            (
                "Hand-for-hand is in force from the moment it is announced, including for hands "
                "already being played. If the bubble bursts on that hand, those knocked out divide "
                "whatever paid places they cover."
            ),
        ),
        part(
            "B–D",
            (
                "After every hand the clock is run down by two minutes, and by three at the very "
                "most. Blinds keep going up."
            ),
        ),
        part(
            "E, F",
            (
                "You are asked, but not required, to stay in your seat. When an all-in is called, "
                "keep your cards down. Nothing more is dealt until staff give the word."
            ),
        ),
        wsop(
            "Each table deals a hand and then waits for all the others, again and again until "
            "everyone left is paid."
        ),
        custom("It begins when the next player out would be the last to win nothing."),
        derived(
            "The TDA does not say whether two players out at one table on the bubble are "
            "ranked or tied, so the floor decides."
        ),
        words="bubble, H4H, money bubble, in the money",
    ),
    rule(
        "RP-27",
        "Deals",
        (
            "If the house permits a deal on the prizes, staff should oversee it and look for every "
            "remaining player’s consent. They can ask for it by secret ballot."
        ),
        words="chop, ICM, split the prizes, deal making, save",
    ),
)
