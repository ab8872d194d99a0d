/* A console game with a plain minimax, which moves first or second. */
#include <stdio.h>

static char board[] = ".........";

static int has_line(char mark) {
  for (const char* line = "012345678036147258048246"; *line; line += 3) {
    if (board[line[0] - '0'] == mark && board[line[1] - '0'] == mark &&
        board[line[2] - '0'] == mark) {
      return 1;
    }
  }
  return 0;
}

static int search(char mark, int* best_cell) {
  const char other = mark == 'X' ? 'O' : 'X';
  int best = -2;
  if (has_line(other)) return -1;
  for (int cell = 0; cell < 9; ++cell) {
    if (board[cell] != '.') continue;
    int ignored = 0;
    board[cell] = mark;
    const int value = -search(other, &ignored);
    board[cell] = '.';
    if (value > best) *best_cell = cell;
    if (value > best) best = value;
  }
  return best == -2 ? 0 : best;
}

int main(void) {
  char answer = 0;
  printf("Do you start? (y/n) ");
  if (scanf(" %c", &answer) != 1) return 1;
  for (int moves = 0; moves < 9 && !has_line('X') && !has_line('O'); ++moves) {
    int cell = -1;
    const int is_ours = (moves % 2 == 0) == (answer == 'n');
    if (is_ours) search('O', &cell);
    while (cell < 0 || cell > 8 || board[cell] != '.') {
      printf("Move (0-8): ");
      if (scanf("%d", &cell) != 1) return 1;
    }
    board[cell] = is_ours ? 'O' : 'X';
    printf("%.3s\n%.3s\n%.3s\n\n", board, board + 3, board + 6);
  }
  return 0;
}
