"""What the floor should rule, from a few facts. Each answer has its working and its rule."""
