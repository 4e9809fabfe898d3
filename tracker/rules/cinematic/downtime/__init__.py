"""What goes on between fights."""
