"""The floor's work: calls, rulings, penalties, countdowns and hand-for-hand."""
