"""The rules as functions of the table. Actions are built from these."""
