/* Stands in for the console header of DOS and Windows compilers, in C and in C++. */
#ifndef NOUGHTS_CONIO_H
#define NOUGHTS_CONIO_H

#include <poll.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <termios.h>

/* The C library's `read` under another name, since a program may define its own `read`. */
#ifdef __cplusplus
extern "C"
#endif
    long
    noughts_read(int, void*, unsigned long) __asm__("read");

enum { noughts_peek, noughts_take };

static inline int noughts_key(int action) {
  struct termios usual;
  struct termios single;
  struct pollfd input = {0, POLLIN, 0};
  unsigned char key = 0;
  int result;
  fflush(stdout);
  tcgetattr(0, &usual);
  single = usual;
  single.c_lflag &= ~(ICANON | ECHO);
  single.c_iflag &= ~ICRNL;
  tcsetattr(0, TCSANOW, &single);
  if (action == noughts_peek) {
    result = poll(&input, 1, 1000) > 0;
  } else {
    result = noughts_read(0, &key, 1) == 1 ? key : EOF;
  }
  tcsetattr(0, TCSANOW, &usual);
  return result;
}

/* On Windows an arrow key is read as 224 and then a letter, so escape sequences are translated. */
static inline int getch(void) {
  static int second = 0;
  int key = second;
  second = 0;
  if (key != 0) return key;
  key = noughts_key(noughts_take);
  if (key != 27 || !noughts_key(noughts_peek)) return key;
  noughts_key(noughts_take);
  second = (unsigned char)"HPMK"[(noughts_key(noughts_take) - 'A') & 3];
  return 224;
}

static inline int getche(void) { return putchar(getch()); }
static inline int kbhit(void) { return noughts_key(noughts_peek); }
static inline int _getch(void) { return getch(); }
static inline int _getche(void) { return getche(); }
static inline int _kbhit(void) { return kbhit(); }

/* On Windows, fflush(stdin) drops what is left of the line. */
static inline int noughts_fflush(FILE* stream) {
  if (stream != stdin) return fflush(stream);
  __fpurge(stdin);
  return 0;
}
#ifndef __cplusplus
#define fflush noughts_fflush
#endif

/* Only Borland's conio.h has these, and programs for other compilers often define their own. So
   they are defined only when a first build has failed for want of them. */
#ifdef NOUGHTS_BORLAND
static inline void clrscr(void) { printf("\033[H\033[2J"); }
#define textcolor(colour) ((void)0)
#define textbackground(colour) ((void)0)
#define cprintf printf
#endif
#ifdef NOUGHTS_GOTOXY
static inline void gotoxy(int x, int y) { printf("\033[%d;%dH", y, x); }
#endif

#endif
