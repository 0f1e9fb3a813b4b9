"""What the synthetic test apps share: each appends what really happens to it to the file named first."""

import sys


def log(line: str) -> None:
    with open(sys.argv[1], "a", encoding="utf-8") as file:
        print(line, file=file)
