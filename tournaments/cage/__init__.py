"""What the cage reads and sends: accounts, drawers, quotes and exports."""
