/* What a running program has used so far, from /proc. The final figures come from wait4 instead. */
#include "linux.h"
#include <dirent.h>

static bool read_process_file(pid_t pid, const char *name, char *text, size_t size) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return false;
  ssize_t length = read(fd, text, size - 1);
  close(fd);
  if (length > 0) text[length] = 0;
  return length > 0;
}

/* Adds a process's figures if it is in the group, and returns its resident KiB. */
static int64_t add_process(struct usage *usage, pid_t pid, pid_t group) {
  char text[1024];
  int its_group;
  long long user, system, children_user, children_system, threads, pages;
  /* The program chooses its name, so the fields are counted from the last bracket. */
  if (!read_process_file(pid, "stat", text, sizeof text) || !strrchr(text, ')')) return 0;
  int fields = sscanf(strrchr(text, ')'),
                      ") %*c %*s %d %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld %*s %*s %lld %*s %*s %*s %lld",
                      &its_group, &user, &system, &children_user, &children_system, &threads, &pages);
  if (fields != 7 || its_group != group) return 0;
  usage->cpu_ms += (user + system + children_user + children_system) * 1000 / sysconf(_SC_CLK_TCK);
  usage->tasks += threads;
  return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

static int64_t status_kib(const char *status, const char *label) {
  const char *line = strstr(status, label);
  return line ? atoll(line + strlen(label)) : 0;
}

/*
 * Resident and swapped memory, or page tables if they are larger: reading an untouched mapping grows only those.
 * A process whose first thread has left shows its memory under the other threads alone.
 */
static int64_t memory_kib(pid_t pid) {
  char path[64], status[8192];
  int64_t resident = 0, page_tables = 0;
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  for (struct dirent *thread; threads && !resident && (thread = readdir(threads));) {
    snprintf(path, sizeof path, "task/%d/status", atoi(thread->d_name));
    if (thread->d_name[0] == '.' || !read_process_file(pid, path, status, sizeof status)) continue;
    resident = status_kib(status, "\nVmRSS:") + status_kib(status, "\nVmSwap:");
    page_tables = status_kib(status, "\nVmPTE:");
  }
  if (threads) closedir(threads);
  return resident > page_tables ? resident : page_tables;
}

/* The next process of a group, or 0. */
static pid_t next_in_group(DIR *processes, pid_t leader) {
  for (struct dirent *entry; (entry = readdir(processes));) {
    pid_t pid = atoi(entry->d_name);
    if (pid > 0 && getpgid(pid) == leader) return pid;
  }
  return 0;
}

static DIR *list_processes(void) {
  DIR *processes = opendir("/proc");
  if (!processes) fail("open /proc");
  return processes;
}

struct usage system_usage(pid_t leader, bool whole_group) {
  struct usage usage = {0};
  if (!whole_group) {
    add_process(&usage, leader, leader);
    usage.memory_kib = memory_kib(leader);
    return usage;
  }
  DIR *processes = list_processes();
  for (pid_t pid; (pid = next_in_group(processes, leader));) {
    int64_t resident = add_process(&usage, pid, leader);
    usage.memory_kib += resident ? resident : memory_kib(pid);
  }
  closedir(processes);
  return usage;
}

/* Running, or waiting for a core or the disk. */
static bool has_awake_thread(pid_t pid) {
  char path[64], text[1024];
  bool awake = false;
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  for (struct dirent *thread; threads && !awake && (thread = readdir(threads));) {
    snprintf(path, sizeof path, "task/%d/stat", atoi(thread->d_name));
    if (thread->d_name[0] == '.' || !read_process_file(pid, path, text, sizeof text)) continue;
    const char *name_end = strrchr(text, ')');
    awake = name_end && name_end[1] && (name_end[2] == 'R' || name_end[2] == 'D');
  }
  if (threads) closedir(threads);
  return awake;
}

/* Whether it would do nothing just now even on an idle machine. */
bool system_is_asleep(pid_t leader, bool whole_group) {
  if (!whole_group) return !has_awake_thread(leader);
  DIR *processes = list_processes();
  pid_t pid;
  while ((pid = next_in_group(processes, leader)) && !has_awake_thread(pid)) continue;
  closedir(processes);
  return pid == 0;
}

/* A /proc may be absent, or be that of another PID namespace, or leave out what we read. */
void probe_proc(void) {
  char self[32] = "";
  struct usage usage = {0};
  pid_t pid = syscall(SYS_getpid);
  try_call(PROC, readlink("/proc/self", self, sizeof self - 1));
  if (!has(PROC)) return;
  add_process(&usage, pid, getpgrp());
  if (atoi(self) != pid) lack(PROC, "/proc shows another PID namespace");
  else if (usage.tasks < 1 || memory_kib(pid) == 0 || !has_awake_thread(pid)) lack(PROC, "/proc gives no true figures");
}

int64_t system_peak_kib(const struct rusage *usage) { return usage->ru_maxrss; }

int system_cpu_clock(pid_t pid, clockid_t *clock) { return (errno = clock_getcpuclockid(pid, clock)) ? -1 : 0; }
