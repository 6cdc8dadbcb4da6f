"""All that Chillbi keeps on disk: the state, preferences, the journal and the catalog."""
