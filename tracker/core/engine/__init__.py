"""Actions, the table that they play on, and running one."""
