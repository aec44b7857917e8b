"""What every game shares: the protocol, value types, errors and the shuffle."""
