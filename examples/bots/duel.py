"""A game for two at one keyboard, with a common slip: its list of lines lacks the middle column."""

LINES = ["123", "456", "789", "147", "369", "159", "357"]


def show(owners: dict[str, str]) -> None:
    for row in ("123", "456", "789"):
        print(" " + " | ".join(owners.get(cell, cell) for cell in row))


def play() -> str:
    owners: dict[str, str] = {}
    show(owners)
    for mark in "XOXOXOXOX":
        while (cell := input(f"{mark} to move: ")) not in set("123456789") - set(owners):
            print("Choose a free cell.")
        owners[cell] = mark
        show(owners)
        if any(all(owners.get(part) == mark for part in line) for line in LINES):
            return f"{mark} wins!"
    return "It's a draw."


print(play())
