"""All that affects the future, declared once. Snapshots and digests are derived from it."""
