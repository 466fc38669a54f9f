"""The rule reference, the house rules and the beginner's guide."""
