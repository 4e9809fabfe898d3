"""The order panel."""
