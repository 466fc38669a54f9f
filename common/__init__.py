"""What every app may use: transactions, bulk writes, money, field types and forms."""
