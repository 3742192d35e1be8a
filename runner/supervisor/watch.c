/*
 * Watching a program on a machine that does not show its processes. A parent is told the figures of a child that
 * stops, as of one that ends, so the program is paused for an instant now and then. Its own children count only
 * once it has waited for them.
 */
#include "supervisor.h"

#define PAUSE_EVERY_US 40000
#define PAUSE_NAP_US 100
#define PAUSE_NAPS 100
/* It is asleep if it used less than a hundredth of a core for this long. A mere wait for a core is far shorter. */
#define QUIET_US 250000
#define QUIET_CPU_US (QUIET_US / 100)
/* Many short naps cost more than that. They differ from a wait for a core in that nobody takes the core away. */
#define DOZING_CPU_US (QUIET_US / 4)
#define NAPS_PER_PREEMPTION 50
#define TICK_NS 10000000

/* Negative if there is no such clock. */
static int64_t read_cpu_clock(pid_t pid) {
  clockid_t clock;
  struct timespec used;
  if (system_cpu_clock(pid, &clock) < 0 || clock_gettime(clock, &used) < 0) return -1;
  return used.tv_sec * 1000000LL + used.tv_nsec / 1000;
}

void probe_clocks(void) {
  struct timespec used;
  try_call(CPU_CLOCK, read_cpu_clock(getpid()));
  try_call(FINE_CLOCK, clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used));
  if (has(FINE_CLOCK) && used.tv_nsec % TICK_NS == 0) lack(FINE_CLOCK, "CPU time is counted in ticks of 10 ms");
}

static bool is_stopped(const struct child *child) {
  siginfo_t news = {0};
  return waitid(P_PID, child->pid, &news, WSTOPPED | WNOHANG | WNOWAIT) == 0 && news.si_pid != 0;
}

static void pause_and_measure(struct watch *watch, struct child *child) {
  /* One that stopped itself must stay so. */
  if (child->reaped || is_stopped(child)) return;
  kill(child->pid, SIGSTOP);
  for (int naps = 0; naps < PAUSE_NAPS && !is_stopped(child) && !has_exited(child); naps++) nap(PAUSE_NAP_US);
  if (is_stopped(child) && wait4(child->pid, &child->status, WUNTRACED | WNOHANG, &child->usage) > 0) {
    child->reaped = !WIFSTOPPED(child->status);
    watch->peak_kib = system_peak_kib(&child->usage);
    watch->total.naps = child->usage.ru_nvcsw;
    watch->total.preemptions = child->usage.ru_nivcsw;
    if (cpu_us_in(&child->usage) > watch->total.cpu_us) watch->total.cpu_us = cpu_us_in(&child->usage);
  }
  if (!child->reaped) kill(child->pid, SIGCONT);
}

static void update_cpu_time(struct watch *watch, const struct child *child) {
  int64_t used = has(CPU_CLOCK) ? read_cpu_clock(child->pid) : 0;
  if (used > watch->total.cpu_us) watch->total.cpu_us = used;
}

struct usage watch_usage(struct watch *watch, struct child *child) {
  if (now_us() - watch->paused_us >= PAUSE_EVERY_US) {
    pause_and_measure(watch, child);
    watch->paused_us = now_us();
  }
  update_cpu_time(watch, child);
  return (struct usage){.cpu_ms = watch->total.cpu_us / 1000, .memory_kib = watch->peak_kib};
}

/* It has something to do, so its quiet until now says nothing. */
void watch_rouse(struct watch *watch) {
  watch->asleep = false;
  watch->quiet_since_us = now_us();
  watch->before_quiet = watch->total;
}

static bool has_slept(struct activity now, struct activity before) {
  int64_t cpu_us = now.cpu_us - before.cpu_us, preemptions = now.preemptions - before.preemptions;
  bool dozed = cpu_us < DOZING_CPU_US && now.naps - before.naps > NAPS_PER_PREEMPTION * (preemptions + 1);
  return cpu_us <= QUIET_CPU_US || dozed;
}

bool watch_is_asleep(struct watch *watch, const struct child *child) {
  update_cpu_time(watch, child);
  bool worked = watch->total.cpu_us - watch->before_quiet.cpu_us > DOZING_CPU_US;
  if (worked || now_us() - watch->quiet_since_us >= QUIET_US) {
    bool slept = has_slept(watch->total, watch->before_quiet);
    watch_rouse(watch);
    watch->asleep = slept;
  }
  return watch->asleep;
}
