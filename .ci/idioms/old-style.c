/* No prototypes, no types, and a name that C23 took. */
#include <stdio.h>

typedef int bool;

show(sum) { printf("%d\n", sum); return; }

main() {
  char line[99];
  long *mistyped = line;
  gets(line);
  show(add(atoi(line), abs(atoi(line + 2))));
}

add(a, b) int a, b; { return a + b; }
