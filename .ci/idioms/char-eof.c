#include <stdio.h>

_Static_assert((char)EOF == EOF, "the loop below would never end");

int main(void) {
  char c;
  int sum = 0;
  while ((c = getchar()) != EOF) sum += c > '0' ? c - '0' : 0;
  printf("%d\n", sum);
}
