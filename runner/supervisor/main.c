/* Usage: supervisor TEMP_DIRECTORY [seccomp] [landlock] [namespaces]. Applies those of the layers that work. */
#include "supervisor.h"
#include <sched.h>
#include <sys/mman.h>

#define NAMESPACES (CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC)

static struct host host;
static char namespace_failure[sizeof board->failure];

static void greet(void) {
  reply_text("directory", host.directory);
  if (!host.seccomp) reply_text("missing-seccomp", strerror(ENOSYS));
  if (!host.landlock) reply_text("missing-landlock", strerror(ENOSYS));
  if (!host.namespaces) reply_text("missing-namespaces", namespace_failure);
  reply_hard_limits(&host);
  send_reply();
}

static _Noreturn void serve(void) {
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the server to the janitor");
  must(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  greet();
  board->serving = true;
  for (;;) {
    struct request request = inbox_take();
    run_request(&host, &request);
    free_request(&request);
  }
}

/* Runs a server to its end, in the given new namespaces. False if it never got as far as serving. */
static bool run_server(int namespaces) {
  uid_t uid = geteuid();
  gid_t gid = getegid();
  int status;
  host.namespaces = namespaces != 0;
  board->failure[0] = 0;
  pid_t server = syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0);
  if (server < 0) {
    snprintf(board->failure, sizeof board->failure, "cannot start the server: %s", strerror(errno));
    return false;
  }
  if (server == 0) {
    is_janitor = false;
    if (namespaces) namespaces_enter(&host, uid, gid, namespaces & CLONE_NEWUSER);
    serve();
  }
  must(waitpid(server, &status, 0), "wait for the server");
  if (WIFSIGNALED(status))
    snprintf(board->failure, sizeof board->failure, "the server died of signal %d", WTERMSIG(status));
  return board->serving;
}

static bool serve_in_namespaces(void) {
  /* Root keeps its own user namespace if it can: in a new one it could not read other users' test data. */
  if (geteuid() == 0 && run_server(NAMESPACES)) return true;
  if (run_server(NAMESPACES | CLONE_NEWUSER)) return true;
  memcpy(namespace_failure, board->failure, sizeof namespace_failure);
  return false;
}

static void make_directories(const char *parent) {
  format_path(host.directory, "%s/grade-XXXXXX", parent);
  if (!mkdtemp(host.directory)) fail("make a folder in %s", parent);
  for (int slot = 0; slot < MAX_PROGRAMS; slot++) {
    format_path(host.scratch[slot], "%s/scratch%d", host.directory, slot);
    must(mkdir(host.scratch[slot], 0700), "make a folder in %s", parent);
  }
}

static void clean_up(void) {
  /* With a PID namespace the kernel has ended everything already, and these ids are not ours. */
  for (int slot = 0; slot < MAX_PROGRAMS && !host.namespaces; slot++)
    if (board->running[slot]) end_group(board->running[slot], NULL, NULL);
  empty_directory(host.directory);
  rmdir(host.directory);
}

static bool wanted(char **layers, const char *layer) {
  while (*layers && strcmp(*layers, layer)) layers++;
  return *layers != NULL;
}

int main(int argc, char **argv) {
  board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (argc < 2 || board == MAP_FAILED) return 2;
  reset_inherited_state(&host);
  /* A write that fails names its cause; a signal would not. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  must(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  make_directories(argv[1]);

  host.seccomp = wanted(argv + 2, "seccomp") && seccomp_available();
  host.landlock = wanted(argv + 2, "landlock") ? landlock_version() : 0;
  if (!wanted(argv + 2, "namespaces") || !serve_in_namespaces()) run_server(0);

  clean_up();
  fputs(board->failure, stderr);
  return board->failure[0] != 0;
}
