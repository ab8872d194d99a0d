"""Tic-tac-toe in a tkinter window, against a plain minimax."""

import tkinter as tk
from functools import partial

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [""] * 9


def has_line(mark: str) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


def search(mark: str, other: str) -> tuple[int, int]:
    if has_line(other) or "" not in board:
        return -has_line(other), -1
    results = []
    for cell in range(9):
        if not board[cell]:
            board[cell] = mark
            results.append((-search(other, mark)[0], cell))
            board[cell] = ""
    return max(results)


def play(cell: int) -> None:
    if board[cell] or has_line("O"):
        return
    board[cell] = buttons[cell]["text"] = "X"
    reply = search("O", "X")[1]
    if reply >= 0:
        board[reply] = buttons[reply]["text"] = "O"


window = tk.Tk()
buttons = [tk.Button(window, width=4, height=2, command=partial(play, cell)) for cell in range(9)]
for number, button in enumerate(buttons):
    button.grid(row=number // 3, column=number % 3)
window.mainloop()
