"""Getting a seat, and being moved from it."""

from engine.rulebook.entries import Subject, custom, derived, part, wsop

rule = Subject("Entering and seating").rule
ENTERING = (
    rule(
        "7",
        "When you are in the event",
        (
            "You count as a player as soon as you are handed chips. Go straight to the table you "
            "were given."
        ),
        words="registered, start playing, take your seat",
    ),
    rule(
        "8",
        "The seat draw",
        (
            "Chance decides where everyone sits. If you started in somebody else’s seat with the "
            "correct stack, you move to your own and take along whatever you have won or have "
            "left."
        ),
        wsop("The first button is given to the first stack to the right of the dealer."),
        words="wrong seat, random seating, seat assignment",
    ),
    rule(
        "9",
        "Late entries, alternates and re-entries",
        part(
            "A",
            (
                "However late you join, you get a full starting stack, and your seat is drawn just "
                "as anyone else’s would be. You play the very next hand, unless you sit between "
                "the button and the small blind."
            ),
        ),
        part("B", "If you give up a stack so as to re-enter, those chips are taken out of play."),
        wsop(
            "Registration runs to the end of the advertised level, and through the break if "
            "one comes next. A late player posts nothing extra. You must be out of chips to "
            "re-enter, though you may hand in a stack just as registration closes."
        ),
        custom("People waiting for a seat are taken in the order they signed up."),
        words="late reg, late registration, reentry, waiting list, forfeit stack",
    ),
    rule(
        "10",
        "Special needs",
        "Tell the staff what you need. They will arrange it if they can.",
        derived("That can include keeping you in one seat."),
        words="disability, wheelchair, accessibility, fixed seat, eyesight",
    ),
    rule(
        "29",
        "Rebuys",
        (
            "You may not sit a hand out while you rebuy. Say before the deal that you are rebuying "
            "and you are held to it, and the new chips count in that hand."
        ),
        (
            "As the TDA’s glossary has it, a rebuy is usually for a player with a starting stack "
            "or less, and a double rebuy for one with nothing. An add-on is offered to any size of "
            "stack as registration closes. A re-entry is different: you have been knocked out and "
            "register afresh."
        ),
        words="re-buy, add-on, addon, top up, double rebuy, playing behind",
    ),
)

rule = Subject("Moving players").rule
MOVING = (
    rule(
        "11",
        "When a table breaks",
        part(
            "A",
            (
                "Coming from a broken table, or newly entered, you can be given any seat, even the "
                "button or a blind. Only a seat between the button and the small blind has to wait "
                "for a hand."
            ),
        ),
        part(
            "B",
            (
                "The new seats are handed out by two separate draws. One way is to shuffle the "
                "seat cards and then deal playing cards to settle who takes the first."
            ),
        ),
        custom("A table is broken once its players will all fit at the others."),
        words="broken table, table break, new seat, redraw",
    ),
    rule(
        "12",
        "Balancing tables",
        part(
            "A",
            (
                "The player who moves is the one about to be big blind. They take the worst open "
                "position at the short table, and that is never the small blind. It may be a big "
                "blind with no small blind, even when that chair has just paid one."
            ),
        ),
        part("C", "The order in which tables will break is not made public. It may be random."),
        part(
            "D",
            (
                "When knock-outs leave a table three or more players behind the fullest, it stops "
                "as its big blind comes to an empty seat. The director can let it play on, and "
                "sets the limit for short-handed and turbo events. Hands dealt in the meantime "
                "count. Late on, smaller gaps should be put right."
            ),
        ),
        derived("The worst position is the empty seat that the big blind will get to soonest."),
        wsop(
            "From twelve tables down, no table has two players more than another. The break "
            "order is posted at the close of registration."
        ),
        example=(
            "Table 1 has nine players and table 2 has seven. Whoever is next to post the big blind "
            "at table 1 goes to table 2."
        ),
        words="table balance, moved, who moves, short table, worst position, break order",
    ),
    rule(
        "RP-6",
        "Moving without delay",
        "A player who is moved should be at the new table as soon as can be managed.",
        words="table change, chip rack",
    ),
    rule(
        "RP-16",
        "Away when your table breaks",
        (
            "Your table can be broken without you. A member of staff takes your chips to your new "
            "seat."
        ),
        words="absent, where are my chips, broken table",
    ),
    rule(
        "RP-9",
        "The final table",
        (
            "With eight or nine to a table, the last two tables play down to five each, and the "
            "next knock-out makes a final table of nine. With six or seven to a table, they play "
            "down to four each and the final has seven. The final can therefore be bigger than the "
            "other tables were."
        ),
        wsop(
            "The final table has one seat more than the others. Everyone draws new seats at "
            "three tables, two and one in a field of 100 or more, and at two and one in a "
            "field of 51 to 99."
        ),
        words="FT, last table, merge, redraw, combine tables",
    ),
)
