"""Sound bots as students write them, for test_mutations.py to spoil a line at a time."""

COURSE = '''
from functools import cache
X, O, EMPTY = "X", "O", None
def initial_state(): return [[EMPTY] * 3 for _ in range(3)]
def player(board):
    cells = [cell for row in board for cell in row]
    return O if cells.count(X) > cells.count(O) else X
def actions(board): return [(i, j) for i in range(3) for j in range(3) if board[i][j] == EMPTY]
def result(board, action):
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return tuple(map(tuple, after))
def winner(b):
    lines = [*b, *zip(*b), [b[i][i] for i in range(3)], [b[i][2 - i] for i in range(3)]]
    return next((line[0] for line in lines if line[0] and line[0] == line[1] == line[2]), None)
def terminal(board): return winner(board) is not None or not actions(board)
def utility(board): return {X: 1, O: -1, None: 0}[winner(board)]
@cache
def value(board):
    if terminal(board): return utility(board)
    return (max if player(board) == X else min)(value(result(board, a)) for a in actions(board))
def minimax(board):
    choose = max if player(board) == X else min
    i, j = choose(actions(board), key=lambda action: value(result(board, action)))
    return i, j
'''

LINES = "LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]"

NEGAMAX = LINES + '''
from functools import cache
@cache
def score(cells, me, them):
    if any(all(cells[i] == them for i in line) for line in LINES): return -1
    return max((-score(put(cells, i, me), them, me) for i in range(9) if cells[i] == " "), default=0)
def put(cells, i, mark): return (*cells[:i], mark, *cells[i + 1:])
def minimax(board, mark):
    rival = "O" if mark == "X" else "X"
    free = [i for i in range(9) if board[i] == " "]
    return max(free, key=lambda i: -score(put(board, i, mark), rival, mark))
'''

ONE_MARK = LINES + '''
from functools import cache
HUMAN, COMPUTER = "X", "O"
def won(cells, mark): return any(all(cells[i] == mark for i in line) for line in LINES)
def put(cells, i, mark): return (*cells[:i], mark, *cells[i + 1:])
@cache
def score(cells, maximizing):
    if won(cells, COMPUTER): return 1
    if won(cells, HUMAN): return -1
    if "" not in cells: return 0
    mark = COMPUTER if maximizing else HUMAN
    return (max if maximizing else min)(score(put(cells, i, mark), not maximizing) for i in range(9) if not cells[i])
def minimax(board):
    free = [i for i in range(9) if board[i] == ""]
    return max(free, key=lambda i: score(put(board, i, COMPUTER), False))
'''
