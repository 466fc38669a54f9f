"""The directory of players, who outlast any one tournament."""
