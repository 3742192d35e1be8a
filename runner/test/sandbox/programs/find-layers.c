/* Prints the layers that the kernel offers this user. It shares no code with the supervisor. */
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define LANDLOCK_CREATE_RULESET 444

static int can_mount_in(int namespaces) {
  int status;
  pid_t child = syscall(SYS_clone, namespaces | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC | SIGCHLD, 0, 0, 0, 0);
  if (child == 0) _exit(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) || mount("proc", "/proc", "proc", MS_RDONLY, NULL));
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(void) {
  if (prctl(PR_GET_SECCOMP) >= 0) puts("seccomp");
  if (syscall(LANDLOCK_CREATE_RULESET, NULL, 0, 1) > 0) puts("landlock");
  if (can_mount_in(0) || can_mount_in(CLONE_NEWUSER)) puts("namespaces");
}
