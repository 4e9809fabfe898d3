"""Close combat beyond the plain blow."""
