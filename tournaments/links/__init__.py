"""The private links that open a tournament to players and followers."""
