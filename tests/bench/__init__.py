"""The speed targets, as ratios within one run. Start it with `python3 packaging/dev.py bench`."""


def report(measure, ratio, target, figures=""):
    print(
        f"{measure:<50} {ratio:5.2f}  target {target:<4} {'met' if ratio <= target else 'MISSED':<7}{figures}",
        flush=True,
    )
