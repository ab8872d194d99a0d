"""A console game with a plain minimax, which moves first or second."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = ["."] * 9


def has_line(mark: str) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


def search(mark: str) -> tuple[int, int]:
    other = "O" if mark == "X" else "X"
    if has_line(other):
        return -1, 0
    results = []
    for cell in range(9):
        if board[cell] == ".":
            board[cell] = mark
            results.append((-search(other)[0], cell))
            board[cell] = "."
    return max(results, default=(0, 0))


def main() -> None:
    is_ours = input("Do you start? (y/n) ") == "n"
    while "." in board and not has_line("X") and not has_line("O"):
        cell = search("O")[1] if is_ours else int(input("Move (0-8): "))
        if board[cell] == ".":
            board[cell] = "O" if is_ours else "X"
            is_ours = not is_ours
        print(*("".join(board[row:row + 3]) for row in (0, 3, 6)), "", sep="\n")


if __name__ == "__main__":
    main()
