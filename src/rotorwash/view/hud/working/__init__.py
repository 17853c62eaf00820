"""The instruments for work with people and cargo."""
