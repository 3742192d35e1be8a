/* How this kernel hands out memory. gVisor does it in large blocks, and gives a stack of fixed size. */
#include "linux.h"
#include <sys/mman.h>
#include <sys/sysinfo.h>

#define MIB (1 << 20)
#define TRIAL_BYTES (8 * MIB)
#define STACK_QUESTION "--measure-stack"
/* The answer is an exit code, so it is coarse. */
#define STACK_STEP (8 * MIB)
#define MOST_STACK_STEPS 255

uint64_t system_memory(void) {
  struct sysinfo machine;
  must(sysinfo(&machine), "read the memory size");
  return (uint64_t)(machine.totalram + machine.totalswap) * machine.mem_unit;
}

/* With strict accounting, memory that is merely reserved runs out too. */
static bool is_overcommit_strict(void) {
  char mode = 0;
  int fd = open("/proc/sys/vm/overcommit_memory", O_RDONLY | O_CLOEXEC);
  bool strict = fd >= 0 && read(fd, &mode, 1) == 1 && mode == '2';
  close_once(&fd);
  return strict;
}

/* One touched byte would otherwise count as 2 MiB on some machines, and as 4 KiB on others. */
static void ask_for_small_pages(void) {
  if (!has(SMALL_PAGES)) return;
  prctl(SET_NO_HUGE_PAGES, 1, 0, 0, 0);
  unsigned char resident[TRIAL_BYTES / 4096] = {0};
  char *memory = mmap(NULL, TRIAL_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail("allocate memory");
  *(volatile char *)(memory + TRIAL_BYTES / 2) = 1;
  try_call(SMALL_PAGES, mincore(memory, TRIAL_BYTES, resident));
  munmap(memory, TRIAL_BYTES);
  int pages = 0;
  for (size_t i = 0; i < COUNT(resident); i++) pages += resident[i] & 1;
  if (pages > 1) lack(SMALL_PAGES, "one touched byte counts as a whole block of pages");
}

/* gVisor grants any amount, and its limit on data binds brk alone. So there that limit can stand in for a refusal. */
static bool ignores_data_limit(void) {
  rlim_t most = hard_limit(RLIMIT_DATA);
  size_t length = 2 * machine_memory();
  if (setrlimit(RLIMIT_DATA, &(struct rlimit){MIB, most}) < 0) return false;
  void *memory = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  must(setrlimit(RLIMIT_DATA, &(struct rlimit){most, most}), "restore the limit on data");
  return memory != MAP_FAILED && munmap(memory, length) == 0;
}

/* Whether the stack is mapped all the way down to this depth. Linux maps it only as it is used. */
static bool is_stack_mapped(size_t depth) {
  uintptr_t here = (uintptr_t)__builtin_frame_address(0) & -(uintptr_t)sysconf(_SC_PAGESIZE);
  return syscall(SYS_msync, here - depth, depth, MS_ASYNC) == 0;
}

void system_answer_probe(char **argv) {
  if (strcmp(argv[1], STACK_QUESTION)) return;
  size_t steps = 0;
  while (steps < MOST_STACK_STEPS && is_stack_mapped((steps + 1) * STACK_STEP - MIB)) steps++;
  _exit(steps);
}

/* A stack that does not grow gets its size at exec, so a new process is asked how large it came out. */
static uint64_t find_stack_ceiling(const char *executable) {
  const uint64_t asked = (uint64_t)MOST_STACK_STEPS * STACK_STEP;
  int status;
  if (!is_stack_mapped(MIB)) return 0;
  pid_t pid = must(fork(), "start a process");
  if (pid == 0) {
    set_limit(RLIMIT_STACK, asked);
    execl(executable, executable, STACK_QUESTION, (char *)NULL);
    _exit(0);
  }
  must(waitpid(pid, &status, 0), "wait for a trial");
  uint64_t given = WIFEXITED(status) ? (uint64_t)WEXITSTATUS(status) * STACK_STEP : 0;
  return given < asked && given + STACK_STEP <= hard_limit(RLIMIT_STACK) ? given : 0;
}

void probe_memory(struct host *host) {
  struct sysinfo machine = {0};
  try_call(SYSINFO, sysinfo(&machine));
  if (machine.totalram == 0) lack(SYSINFO, "it reports no memory");
  ask_for_small_pages();
  host->strict_overcommit = is_overcommit_strict();
  host->stack_ceiling = find_stack_ceiling(host->executable);
  /* Not tried on Linux itself, which would log the excess. */
  host->heap_needs_cap = host->stack_ceiling && ignores_data_limit();
}
