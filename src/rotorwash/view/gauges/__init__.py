"""The instruments on the cockpit's panel."""
