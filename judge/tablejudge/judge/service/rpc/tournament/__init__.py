"""The services of a tournament: its rounds, floor, players and ledger."""
