"""The action bar, with its forms and prompts."""
