"""The everyday actions. Each chapter holds its own."""
