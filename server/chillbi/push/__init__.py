"""Sending requests and endings to an ntfy topic or a webhook while the user is away."""
