#include <stdio.h>

int main(void) {
  bool yes = true;
  printf("%d\n", yes + 2);
}
