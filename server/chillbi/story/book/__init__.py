"""The keyword book: Markdown that tools and people both edit."""
