"""The same sound bot, in the calling conventions that people use."""

import time

from sound import best

print("Welcome!")


def flat(rows):
    return [cell for row in rows for cell in row]


def course(board):
    print("thinking")
    return divmod(best(flat(board)), 3)


def always_o_from_1(board):
    return best(board, free=" ", mark="O") + 1


def signs(board, player):
    return 0.0, divmod(best(flat(board), 1, -1, 0, "XO"[player < 0]), 3)


def kaggle(obs):
    return best(obs.board, 1, 2, 0, "XO"[obs["mark"] - 1])


def changes_the_board(board):
    board[best(board, "x", "o", "-", "X")] = "x"


def returns_a_board(rows, mark):
    cells = flat(rows)
    cells[best(cells, free="", mark=mark)] = mark
    return [cells[:3], cells[3:6], cells[6:]]


def keyed(board, letter):
    assert isinstance(board, dict)
    return best([board[key] for key in range(1, 10)], free=" ", mark=letter) + 1


def padded(board, letter):
    return best([board[key] for key in range(1, 10)], free=" ", mark=letter) + 1


def keyed_by_text(board, letter):
    return best([board[key] for key in "123456789" if key != "9"] + [board["9"]], free=" ", mark=letter) + 1


def column_first(board):
    row, column = course(board)
    return {"x": row + 1, "y": column + 1}


def spins_on_a_strange_board(board):
    while " " not in board:
        time.sleep(0.01)
    return best(board, free=" ")


def three_arguments(state, depth, player):
    assert depth == flat(state).count(0)
    return [*divmod(best(flat(state), player, -player, 0, "X"), 3), 0]


class Bot:
    def reply(self, board, human):
        mark = "XO"[human == "X"]
        assert mark == "XO"[board.count("X") > board.count("O")]
        return best(board, mark=mark)


def in_two_forms(board):
    return list(course(board)) if board[1][1] else {"row": 1, "col": 1}


def fails_at_the_end(board):
    return best(board) + 0 * (1 // (board.count(None) - 1))


def shrugs(board):
    return "no idea"
