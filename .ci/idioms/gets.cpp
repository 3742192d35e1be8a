#include <stdio.h>

int main() {
  char line[99];
  int a, b;
  gets(line);
  sscanf(line, "%d %d", &a, &b);
  printf("%d\n", a + b);
}
