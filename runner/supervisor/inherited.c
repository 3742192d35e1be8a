/*
 * What a process inherits could change a verdict, so the supervisor starts from a known state, which every
 * program then inherits from it. Two things cannot be undone: a hard limit, which is reported, and a low
 * priority, which costs only waiting, and that is not charged.
 */
#include "supervisor.h"
#include <dirent.h>

#define MOST_INHERITED_DESCRIPTORS 4096

static const struct {
  int resource;
  const char *key;
} binding_limits[] = {
    {RLIMIT_AS, "limit-address-space"}, {RLIMIT_DATA, "limit-data"},        {RLIMIT_STACK, "limit-stack"},
    {RLIMIT_NPROC, "limit-processes"},  {RLIMIT_NOFILE, "limit-open-files"}, {RLIMIT_FSIZE, "limit-file-size"},
    {RLIMIT_CPU, "limit-cpu"},
};

rlim_t hard_limit(int resource) {
  struct rlimit limit;
  must(getrlimit(resource, &limit), "read limit %d", resource);
  return limit.rlim_max;
}

static void lift_soft_limits(void) {
  for (size_t i = 0; i < COUNT(binding_limits); i++) {
    int resource = binding_limits[i].resource;
    rlim_t most = hard_limit(resource);
    /* Each program gets its own. */
    if (resource != RLIMIT_STACK) setrlimit(resource, &(struct rlimit){most, most});
  }
}

static void reset_signals(void) {
  sigset_t none;
  sigemptyset(&none);
  must(sigprocmask(SIG_SETMASK, &none, NULL), "unblock signals");
  /* A few cannot be changed, and then were not. */
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
}

static void seal_descriptors(void) {
  DIR *open_files = has(PROC) ? opendir("/dev/fd") : NULL;
  if (!open_files) {
    for (int fd = STDERR_FILENO + 1; fd < MOST_INHERITED_DESCRIPTORS; fd++) fcntl(fd, F_SETFD, FD_CLOEXEC);
    return;
  }
  for (struct dirent *entry; (entry = readdir(open_files));)
    if (atoi(entry->d_name) > STDERR_FILENO) fcntl(atoi(entry->d_name), F_SETFD, FD_CLOEXEC);
  closedir(open_files);
}

void reset_inherited_state(void) {
  lift_soft_limits();
  reset_signals();
  seal_descriptors();
  umask(022);
}

void reply_hard_limits(const struct host *host) {
  for (size_t i = 0; i < COUNT(binding_limits); i++) {
    rlim_t most = hard_limit(binding_limits[i].resource);
    /* Nobody can lift the system's own ceiling. */
    if (binding_limits[i].resource == RLIMIT_STACK && host->stack_ceiling && most >= host->stack_ceiling) continue;
    if (most != RLIM_INFINITY) reply_number(binding_limits[i].key, most);
  }
  if (host->stack_ceiling) reply_number("limit-stack-ceiling", host->stack_ceiling);
  if (host->strict_overcommit) reply_number("limit-overcommit", 0);
  system_reply_limits();
}
