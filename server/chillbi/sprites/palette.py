"""The colours that the pictures and the window share."""

INK = "#57332A"  # outlines and text
PAPER = "#FFFBF4"  # panels
MUTED = "#85675A"  # secondary text
WELL = "#F6EBDD"  # troughs and empty slots
WHITE = "#FFFFFF"
EYE = "#381E1C"
BLUSH = "#FF8596"
GOLD = "#FFC94A"  # the main button
BRIGHT_GOLD = "#FFDB7E"  # the main button under the pointer
ACCENT = "#F0668A"  # the edge of whatever is chosen
CHOSEN = "#FFE6EB"  # the background of whatever is chosen
HOVER = "#FFE2C2"
SILHOUETTE = "#DCCCBB"  # a character not yet found
GOOD, WARN, BAD = "#7CCB7A", "#FFB347", "#FF6F66"

RARITY_TINTS = {2: "#E6F3DC", 3: "#E0EEFB", 4: "#F0E6FC", 5: "#FFEDB8"}
RARITY_COLOURS = {2: "#7CC462", 3: "#68B2F0", 4: "#A288E0", 5: "#F5A82C"}
RAINBOW = ("#FF8FAB", "#FFD55E", "#8FD98A", "#7CC6FF", "#BFA2F5")
