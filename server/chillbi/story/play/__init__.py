"""Play-testing: which entries load, what the model is sent, and whether its reply keeps form."""
