"""The tactical rules: Use DC, bonus and penalty dice, reactions, and cover that wears out."""
