"""The speed targets, as ratios within one run. Start it with `python3 packaging/dev.py bench`."""


def report(measure, ratio, target, figures=""):
    verdict = "met" if ratio <= target else "MISSED"
    print(
        f"{measure:<50} {ratio:5.2f}  target {target:<4} {verdict:<7}{figures}",
        flush=True,
    )
