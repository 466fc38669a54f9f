"""The clock, the button and blinds, and the chips in play."""

from engine.rulebook.entries import Subject, custom, derived, part, wsop, wsop_cash

rule = Subject("Levels and time").rule
CLOCK = (
    rule(
        "25",
        "When the blinds go up",
        part(
            "A",
            (
                "A level begins when the clock displays it or chimes. Only where there is no clock "
                "to see does it begin with an announcement. The hand being played is finished at "
                "the old blinds."
            ),
        ),
        part(
            "B",
            (
                "A hand has begun once the dealer first riffles, presses the shuffler’s button, or "
                "is relieved. So a dealer who sits down as the level changes deals one hand at the "
                "old blinds. A hand started at the old blinds by mistake is left alone after "
                "substantial action (rule 38)."
            ),
        ),
        part(
            "C",
            (
                "If the table has missed a change of level, anyone may say so, and the new blinds "
                "then apply."
            ),
        ),
        words="new level, level change, blind increase, which hand",
    ),
    rule(
        "31",
        "Calling the clock",
        (
            "Any player in the event who is at their own seat can ask for a clock, and the floor "
            "can start one unasked. If it is granted you have at most 25 seconds, followed by a "
            "countdown from five. The floor can change those times."
        ),
        (
            "A decision made just as the count ends is good. With no decision, your hand is dead "
            "if there is a bet to you, and checked if there is none."
        ),
        wsop("You get anything from no time to 25 seconds, and then the five."),
        words="time, tanking, countdown, slow player, thinking too long",
    ),
    rule(
        "RP-19",
        "Measures against stalling",
        (
            "To make time-wasting pointless, the house can bring in a shot clock, break tables in "
            "a random order, measure levels in hands, keep tables together orbit by orbit, or run "
            "a loose form of hand-for-hand."
        ),
        words="slow play, shot clock, tanking, time wasting",
    ),
    rule(
        "RP-28",
        "Time banks",
        (
            "Where time banks are in use, a hand’s first decision can be given a shorter limit "
            "than later ones: 20 seconds against 30, for instance."
        ),
        words="shot clock, time extension, time chip, time card",
    ),
    rule(
        "RP-7",
        "Changing dealers",
        "Dealers are not swapped when a break or a new level is 90 seconds away or less.",
        words="dealer push, dealer change",
    ),
    rule(
        "RP-20",
        "Getting ready to deal",
        (
            "With a minute to go before the start, or the end of a break, dealers are told to "
            "prepare. Each gets the deck ready when two players have sat down."
        ),
        words="back from break, restart, shuffle up and deal",
    ),
)

rule = Subject("Button, blinds and antes").rule
BLINDS = (
    rule(
        "34",
        "The dead button",
        "Tournaments are played with a dead button.",
        wsop_cash(
            "That means the big blind always passes to the next player in line. The small "
            "blind and the button come along behind it, and either can land on an empty seat."
        ),
        derived(
            "If the seat that had the big blind is now empty, the next hand has no small blind."
        ),
        wsop_cash(
            "If you cannot afford your blind, you post what you have, and the others must "
            "still put in a whole big blind to play. Posting is not a turn, so the big blind "
            "may raise even when nobody else has."
        ),
        words="dead small blind, empty seat, no small blind, short blind, option",
    ),
    rule(
        "35",
        "Dodging the blinds",
        "If you get out of paying a blind on purpose, you will be penalised.",
        wsop(
            "You forfeit both blinds and the big blind ante, if there is one, and sit out for "
            "a round."
        ),
        words="skip a blind, avoid the big blind, ducking",
    ),
    rule(
        "36",
        "Placing the button, and heads-up play",
        part(
            "A",
            (
                "A button in the wrong place is corrected if there has been no substantial action "
                "(rule 38). If there has, play the hand out and move the button on from where it "
                "is."
            ),
        ),
        part(
            "B",
            (
                "A button that would be dead may jump ahead over empty seats to let more newcomers "
                "into the hand, provided each player still pays the big blind once and only once."
            ),
        ),
        part(
            "C",
            (
                "With two players, the small blind is on the button. That player is dealt the last "
                "card, and acts first before the flop but second from then on. When three players "
                "become two, the button is set so that neither has the big blind twice running."
            ),
        ),
        words="wrong button, button moved twice, two players, headsup, who is first",
    ),
    rule(
        "RP-11",
        "The big blind ante",
        (
            "Where one player pays the ante for everybody, it should be the big blind. A player "
            "who cannot cover both pays the blind, and puts anything left towards the ante. The "
            "ante is not cut when tables get short, and that includes the final table."
        ),
        custom(
            "The ante is as big as the big blind and is no part of that player’s bet. Even the "
            "shortest stack can win the whole of it."
        ),
        example=(
            "The big blind and the ante are 800 each, and you have 1,000. You post a blind of 800 "
            "and an ante of 200."
        ),
        words="BBA, BB ante, ante first, blind first, short stack",
    ),
)

rule = Subject("Chips").rule
CHIPS = (
    rule(
        "26",
        "The chip race",
        part(
            "A",
            (
                "The race starts from seat 1, and one chip is the most you can win in it. You "
                "cannot be raced out of the event: if you lose your last chips, you are given one "
                "of the lowest value that remains."
            ),
        ),
        part(
            "B, D",
            (
                "Chips stay where all can see them, and you are welcome to watch. While no action "
                "is going on, one player may buy in the table’s small chips."
            ),
        ),
        part(
            "C",
            (
                "Old chips found afterwards are swapped for their full value, but any part that "
                "does not add up to a chip still in use is forfeited."
            ),
        ),
        custom(
            "After whole amounts are changed, you get a card face up for each odd chip. The "
            "odd chips are pooled and changed, with half a new chip or more counting as one, "
            "and the new chips go to the best cards. Equal ranks go by suit: spades, then "
            "hearts, diamonds and clubs."
        ),
        example="A table has fourteen odd 25s, worth 350. Four players each win a 100.",
        words="colour up, color up, race off, odd chips, small chips",
    ),
    rule(
        "27",
        "Colouring up a stack",
        part(
            "B",
            (
                "The director can have any player’s small chips changed for larger ones whenever "
                "it suits, and says aloud that this is being done."
            ),
        ),
        words="color up, colour up, change chips, too many chips",
    ),
    rule(
        "65",
        "Keeping chips in sight",
        (
            "Chips must be visible when you carry them. Any that you put out of sight are taken "
            "from you, and you may be disqualified."
        ),
        words="chips in pocket, carrying chips, transport, out of view",
    ),
    rule(
        "66",
        "Chips with no owner",
        "If nobody can tell whose a chip is, it is taken out of the event.",
        words="lost chip, found chip, chip on the floor",
    ),
)
