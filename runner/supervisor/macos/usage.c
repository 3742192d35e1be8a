/* What a running program has used so far, from libproc, which stands in for /proc. */
#include "../supervisor.h"
#include <libproc.h>
#include <mach/mach_time.h>

/* More than any limit on tasks. */
#define MOST_PROCESSES 4096

struct census {
  struct usage usage;
  int awake_threads;
};

/* libproc counts in the ticks of Mach's clock, which are nanoseconds only on Intel. */
static int64_t milliseconds(uint64_t ticks) {
  mach_timebase_info_data_t tick;
  mach_timebase_info(&tick);
  return ticks * tick.numer / tick.denom / 1000000;
}

static void count_process(struct census *census, pid_t pid) {
  struct proc_taskinfo task;
  struct rusage_info_v2 past;
  if (proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &task, sizeof task) != (int)sizeof task) return;
  if (proc_pid_rusage(pid, RUSAGE_INFO_V2, (rusage_info_t *)&past) < 0) past = (struct rusage_info_v2){0};
  /* Pages that the system has compressed are in the footprint, but no longer resident. */
  uint64_t bytes = past.ri_phys_footprint > task.pti_resident_size ? past.ri_phys_footprint : task.pti_resident_size;
  census->usage.cpu_ms +=
      milliseconds(task.pti_total_user + task.pti_total_system + past.ri_child_user_time + past.ri_child_system_time);
  census->usage.memory_kib += bytes / 1024;
  census->usage.tasks += task.pti_threadnum;
  census->awake_threads += task.pti_numrunning;
}

static struct census take_census(pid_t leader, bool whole_group) {
  pid_t members[MOST_PROCESSES];
  struct census census = {0};
  int bytes = whole_group ? proc_listpids(PROC_PGRP_ONLY, leader, members, sizeof members) : 0;
  count_process(&census, leader);
  for (int i = 0; i < bytes / (int)sizeof *members; i++)
    if (members[i] > 0 && members[i] != leader) count_process(&census, members[i]);
  return census;
}

struct usage system_usage(pid_t leader, bool whole_group) { return take_census(leader, whole_group).usage; }

bool system_is_asleep(pid_t leader, bool whole_group) { return take_census(leader, whole_group).awake_threads == 0; }

/* In bytes here, unlike on Linux. */
int64_t system_peak_kib(const struct rusage *usage) { return usage->ru_maxrss / 1024; }

void system_prepare_server(void) {
  struct census self = take_census(getpid(), false);
  if (self.usage.memory_kib == 0 || self.awake_threads == 0) lack(PROC, "libproc gives no true figures");
}
