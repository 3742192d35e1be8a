/* Reads "attempt target", tries that one thing, and says whether it worked. Every target is the test's own. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static char attempt[99], target[999];

static int connects(int family, void *address, socklen_t size) {
  return connect(socket(family, SOCK_STREAM, 0), address, size) == 0;
}

static int starts_child(pid_t child) {
  if (child == 0) _exit(0);
  return child > 0 && waitpid(child, NULL, 0) > 0;
}

static int works(void) {
  char path[1100];
  struct rlimit limit;
  int number = atoi(target);
#define ON(name) if (!strcmp(attempt, name))
  ON("read") return open(target, O_RDONLY) >= 0;
  ON("read-via-proc") return sprintf(path, "/proc/self/root%s", target), open(path, O_RDONLY) >= 0;
  ON("read-via-parent") return sprintf(path, "/proc/%d/root%s", getppid(), target), open(path, O_RDONLY) >= 0;
  ON("list") return opendir(target) != NULL;
  ON("environment") return getenv(target) != NULL;
  ON("other-environment") return sprintf(path, "/proc/%d/environ", number), open(path, O_RDONLY) >= 0;
  ON("append") return open(target, O_WRONLY | O_APPEND) >= 0;
  ON("create") return open(target, O_WRONLY | O_CREAT, 0644) >= 0;
  ON("truncate") return truncate(target, 0) == 0 || open(target, O_RDONLY | O_TRUNC) >= 0;
  ON("chmod") return chmod(target, 0600) == 0;
  ON("touch") return utime(target, NULL) == 0;
  ON("hard-link") return link(target, "stolen") == 0;
  ON("delete") return unlink(target) == 0;
  ON("change-stdin") return write(open("/dev/stdin", O_WRONLY | O_APPEND), "x", 1) == 1;
  ON("change-itself") return path[readlink("/proc/self/exe", path, 999)] = 0, open(strcat(path, ".new"), O_WRONLY | O_CREAT, 0644) >= 0;
  ON("tcp") return connects(AF_INET, &(struct sockaddr_in){AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}, {0}}, sizeof(struct sockaddr_in));
  ON("unix") {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path, target, sizeof address.sun_path - 1);
    return connects(AF_UNIX, &address, sizeof address);
  }
  ON("signal") return number > 1 && (kill(number, SIGCONT) == 0 || syscall(SYS_tgkill, number, number, SIGCONT) == 0);
  ON("queued-signal") return number > 1 && sigqueue(number, SIGCONT, (union sigval){0}) == 0;
  ON("signal-by-io") return fcntl(0, F_SETOWN, number) == 0;
  ON("pidfd") return syscall(SYS_pidfd_open, number, 0) >= 0;
  ON("other-limits") return prlimit(number, RLIMIT_NOFILE, NULL, &limit) == 0;
  ON("fork") return starts_child(fork());
  ON("system") return system("exit 0") == 0;
  ON("memfd") return memfd_create("hidden", 0) >= 0;
  ON("shared-mapping") return mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
  ON("system-v") return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0;
  ON("nameless-file") return open(".", O_TMPFILE | O_RDWR, 0600) >= 0 || (creat("gone", 0600) >= 0 && unlink("gone") == 0);
  ON("lock") return fcntl(0, F_SETLK, &(struct flock){.l_type = F_RDLCK}) == 0;
  exit(9);
}

int main(void) {
  if (scanf("%98s %998s", attempt, target) != 2) return 9;
  puts(works() ? "worked" : "refused");
}
