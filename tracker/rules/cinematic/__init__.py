"""The cinematic rules: d10 attacks of PRIME against CUF, hit locations, armour and the wound track."""
