"""A bot on pipes with a chosen flaw: piped.py FLAW [FILE TO WRITE PROCESS IDS TO]."""

import os
import random
import subprocess
import sys
import time

from sound import best_cells

flaw = sys.argv[1]
if flaw == "codingame":
    cells = ["."] * 9
    for line in sys.stdin:
        row, column = map(int, line.split())
        offered = [tuple(map(int, input().split())) for _ in range(int(input()))]
        if row >= 0:
            cells[3 * row + column] = "XO"[cells.count(".") % 2 == 0]
        move = next((divmod(cell, 3) for cell in best_cells("".join(cells)) if divmod(cell, 3) in offered), offered[0])
        cells[3 * move[0] + move[1]] = "XO"[cells.count(".") % 2 == 0]
        print(*move, "good luck", flush=True)
    sys.exit()

for line in sys.stdin:
    position = line.split()[0]
    cell = best_cells(position)[0]
    if flaw == "blunders" and random.random() < 0.01:
        cell = position.rindex(".")
    elif flaw == "opens-anywhere" and position == "." * 9:
        cell = random.randrange(9)
    elif position.count(".") <= 5:
        if flaw == "off-board":
            cell = 9
        elif flaw == "crashes":
            print("my last words")
            sys.exit("\x1b[31mout of ideas")
        elif flaw == "hangs":
            grandchild = subprocess.Popen(["sleep", "300"])
            with open(sys.argv[2], "a") as ids:
                print(os.getpid(), grandchild.pid, file=ids)
            time.sleep(300)
        elif flaw == "dies-but-pipes-live":
            subprocess.Popen(["sleep", "300"])
            os.abort()
        while flaw in ("endless-output", "endless-line"):
            print("x" * 1000, end="\n" * (flaw == "endless-output"))
    print(cell, flush=True)
    if flaw == "late-stray":
        time.sleep(0.008)
    if flaw in ("stray", "late-stray") or (flaw == "rare-stray" and position.count(".") == 3):
        print(position.rindex("."), flush=True)
