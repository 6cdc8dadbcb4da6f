"""Sheets and single pictures as `SpriteSource`s."""
