"""What every form shares: making a pydantic body, editing safely, and the kinds of field."""
