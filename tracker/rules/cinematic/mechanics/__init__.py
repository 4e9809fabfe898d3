"""The rules that actions and chapters share."""
