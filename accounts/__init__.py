"""Who is acting: users, roles, private links and API tokens."""
