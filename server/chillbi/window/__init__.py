"""The desktop window. It only draws: every change goes to the hub as an action."""
