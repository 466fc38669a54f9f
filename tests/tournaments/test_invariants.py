"""Each kind of damage is noticed, so a clean `verify` means something."""

import pytest
from django.core.management import CommandError, call_command

from tables.models import Occupant, Table
from tournaments.models import ChipRow, Entry, LedgerRow, Tournament

DAMAGE = {
    "lists seats": lambda: Table.objects.update(taken=0),
    "has no seat": lambda: Occupant.objects.update(table=None, seat=None),
    "disagrees with its stint": lambda: Entry.objects.update(bust_order=1),
    "was issued 1": lambda: ChipRow.objects.update(amount=1),
    "but 20 in the ledger": lambda: LedgerRow.objects.filter(source="till").update(amount_minor=5),
    "pool and fees got 0": lambda: LedgerRow.objects.filter(target="pool").delete(),
    "the prizes add up to 1": lambda: Tournament.objects.update(final_prizes=[1]),
    "not those of its ledgers": lambda: Tournament.objects.update(chips_moved=[]),
    "were written": lambda: Tournament.objects.update(last_sequence=99),
}


@pytest.mark.parametrize("difference", DAMAGE)
def test_verify_names_the_difference(night, capsys, difference):
    night(4)
    call_command("verify")
    DAMAGE[difference]()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify")
    assert difference in capsys.readouterr().out
