"""Things that a pose holds or stands among. All are outlined, so they survive one-bit alpha."""
