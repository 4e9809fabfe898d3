"""What a GM can do: each class is a button, a menu item and a typed command."""
