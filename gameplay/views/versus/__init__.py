"""Getting players to a table: lobbies, one device, and a teacher's seating."""
