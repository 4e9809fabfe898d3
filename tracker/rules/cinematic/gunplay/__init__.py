"""The rarer ways of shooting, and what goes wrong with guns."""
