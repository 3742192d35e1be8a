/* A tiny assembler for seccomp's classic BPF, in which every jump goes forward to a label. */
#include "linux.h"

#define MAX_INSTRUCTIONS 255 /* so that every jump fits its byte */

static struct bpf_instruction code[MAX_INSTRUCTIONS];
static int awaited[MAX_INSTRUCTIONS][2];
static unsigned short length;

void bpf_emit(uint16_t operation, uint32_t operand) {
  if (length == MAX_INSTRUCTIONS) fail("fit the seccomp filter");
  code[length++] = (struct bpf_instruction){operation, 0, 0, operand};
}

void bpf_jump(uint16_t test, uint32_t operand, int if_true, int if_false) {
  bpf_emit(test, operand);
  awaited[length - 1][0] = if_true;
  awaited[length - 1][1] = if_false;
}

/* Every jump that awaits `label` goes to the next instruction. The label is then free to be used again. */
void bpf_place(int label) {
  for (int at = 0; at < length; at++)
    for (int branch = 0; branch < 2; branch++) {
      if (awaited[at][branch] != label) continue;
      *(branch ? &code[at].if_false : &code[at].if_true) = length - at - 1;
      awaited[at][branch] = 0;
    }
}

/* Valid until the next instruction is emitted, which starts a new program. */
struct bpf_program bpf_take_program(void) {
  struct bpf_program program = {length, code};
  length = 0;
  return program;
}
