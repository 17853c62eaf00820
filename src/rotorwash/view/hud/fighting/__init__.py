"""A battle's instruments and marks."""
