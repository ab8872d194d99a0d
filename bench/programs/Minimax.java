import java.util.Scanner;

/** A console game with a plain minimax, which moves first or second. */
public final class Minimax {
    private static final String LINES = "012345678036147258048246";
    private static final char[] BOARD = ".........".toCharArray();

    private Minimax() { }

    private static boolean hasLine(char mark) {
        for (int at = 0; at < LINES.length(); at += 3) {
            if (BOARD[LINES.charAt(at) - '0'] == mark && BOARD[LINES.charAt(at + 1) - '0'] == mark
                    && BOARD[LINES.charAt(at + 2) - '0'] == mark) {
                return true;
            }
        }
        return false;
    }

    /** The value for the mark, and its best cell. */
    private static int[] search(char mark) {
        char other = mark == 'X' ? 'O' : 'X';
        if (hasLine(other)) {
            return new int[] {-1, -1};
        }
        int[] best = {0, -1};
        for (int cell = 0; cell < BOARD.length; cell++) {
            if (BOARD[cell] == '.') {
                BOARD[cell] = mark;
                int value = -search(other)[0];
                BOARD[cell] = '.';
                if (best[1] < 0 || value > best[0]) {
                    best = new int[] {value, cell};
                }
            }
        }
        return best;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        System.out.print("Do you start? (y/n) ");
        boolean isOurs = input.next().equals("n");
        while (new String(BOARD).contains(".") && !hasLine('X') && !hasLine('O')) {
            if (!isOurs) {
                System.out.print("Move (0-8): ");
            }
            int cell = isOurs ? search('O')[1] : input.nextInt();
            if (BOARD[cell] == '.') {
                BOARD[cell] = isOurs ? 'O' : 'X';
                isOurs = !isOurs;
            }
            System.out.println(new String(BOARD).replaceAll("...", "$0\n"));
        }
    }
}
