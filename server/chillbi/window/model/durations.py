"""How a duration is rounded, in the window and in `chillbi today` alike."""


def round_duration(seconds: float) -> dict[str, int]:
    """Round down to one or two of the units `d`, `h`, `min` and `s`, the larger first."""
    hours, minutes = divmod(int(seconds // 60), 60)
    if seconds < 60:
        return {"s": int(seconds)}
    if hours >= 100:
        return {"d": hours // 24, "h": hours % 24}
    return {"h": hours, "min": minutes} if hours else {"min": minutes}
