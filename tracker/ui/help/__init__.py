"""The Help menu's manual and About. Both are imported when they are opened."""
