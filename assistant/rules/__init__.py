"""What every game is written against: games, table formats, events and audiences."""
