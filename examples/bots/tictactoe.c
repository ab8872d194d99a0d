/* A whole game for the console. Its hard level wins or blocks where it can, and can be forked. */
#include <stdio.h>

static char board[] = "         ";

static int has_line(char mark) {
  static const char lines[] = "012345678036147258048246";
  for (const char* line = lines; *line; line += 3) {
    if (board[line[0] - '0'] == mark && board[line[1] - '0'] == mark &&
        board[line[2] - '0'] == mark) {
      return 1;
    }
  }
  return 0;
}

static int completes_line(int cell, char mark) {
  board[cell] = mark;
  const int completes = has_line(mark);
  board[cell] = ' ';
  return completes;
}

static int computer_move(int level) {
  for (const char* mark = "OX"; level == 2 && *mark; ++mark) {
    for (int cell = 0; cell < 9; ++cell) {
      if (board[cell] == ' ' && completes_line(cell, *mark)) return cell;
    }
  }
  const char* liked = "402681357";
  while (board[*liked - '0'] != ' ') ++liked;
  return *liked - '0';
}

static void draw(void) {
  for (int cell = 0; cell < 9; cell += 3)
    printf(" %c | %c | %c\n", board[cell], board[cell + 1], board[cell + 2]);
}

int main(void) {
  int level = 0;
  printf("1. Easy\n2. Hard\nLevel: ");
  if (scanf("%d", &level) != 1) return 1;
  for (int moves = 0; moves < 9 && !has_line('X') && !has_line('O'); ++moves) {
    if (moves % 2 == 1) {
      board[computer_move(level)] = 'O';
      continue;
    }
    int row = 0;
    int column = 0;
    draw();
    do {
      printf("Row and column: ");
      if (scanf("%d %d", &row, &column) != 2 && scanf("%*[^\n]") == EOF) return 1;
    } while (row < 1 || row > 3 || column < 1 || column > 3 ||
             board[(3 * row) + column - 4] != ' ');
    board[(3 * row) + column - 4] = 'X';
  }
  draw();
  if (has_line('X')) puts("You win!");
  if (has_line('O')) puts("I win!");
  return 0;
}
