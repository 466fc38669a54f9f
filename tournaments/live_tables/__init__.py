"""Scored and dealt tables in a tournament. Play locks one table, and never the tournament."""
