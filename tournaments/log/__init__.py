"""How every command is declared, run and logged."""
