"""A player's pages around the table: home, starting a game, the review and Check my dice."""
