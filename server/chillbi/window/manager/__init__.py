"""Puts panels on surfaces, and passes the pointer and the keys on to them."""
