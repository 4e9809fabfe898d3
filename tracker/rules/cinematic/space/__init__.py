"""Zero gee, air and radiation."""
