/* A tiny assembler for seccomp's classic BPF, in which every jump goes forward to a label. */
#include "linux.h"

#define MAX_INSTRUCTIONS 255 /* so that every jump fits its byte */

static struct bpf_instruction code[MAX_INSTRUCTIONS];
static unsigned short length;

/* The branches that await each label. */
static struct branch {
  uint8_t *distance;
  int from;
  struct branch *next;
} branches[MAX_INSTRUCTIONS][2], *awaiting[MAX_LABELS];

void bpf_emit(uint16_t operation, uint32_t operand) {
  if (length == MAX_INSTRUCTIONS) fail("fit the seccomp filter");
  code[length++] = (struct bpf_instruction){operation, 0, 0, operand};
}

static void await_label(int label, struct branch *branch, uint8_t *distance) {
  if (label == 0) return;
  *branch = (struct branch){distance, length, awaiting[label]};
  awaiting[label] = branch;
}

/* Label 0 is the next instruction. */
void bpf_jump(uint16_t test, uint32_t operand, int if_true, int if_false) {
  bpf_emit(test, operand);
  await_label(if_true, &branches[length - 1][0], &code[length - 1].if_true);
  await_label(if_false, &branches[length - 1][1], &code[length - 1].if_false);
}

/* Every jump that awaits `label` goes to the next instruction. The label is then free to be used again. */
void bpf_place(int label) {
  for (struct branch *branch = awaiting[label]; branch; branch = branch->next) *branch->distance = length - branch->from;
  awaiting[label] = NULL;
}

/* Valid until the next instruction is emitted, which starts a new program. */
struct bpf_program bpf_take_program(void) {
  struct bpf_program program = {length, code};
  length = 0;
  return program;
}
