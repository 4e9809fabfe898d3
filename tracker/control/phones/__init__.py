"""The players' phones: who sits where, what each seat sees, and what it may do. It knows nothing of HTTP."""
