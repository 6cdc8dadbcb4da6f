"""Pure rules: they take the state, `now` and a random source, and do no I/O."""
