"""A host's shortcuts: a head count, players' own reports, and settling up."""
