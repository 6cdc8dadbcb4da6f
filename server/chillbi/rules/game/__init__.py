"""The rules of the game: the shift, mood, tickets, the gacha, friendship and stamps."""
