/*
 * The kernel compiles a seccomp filter each time that one is applied, which is much of the cost of a short run. So one
 * thread of the server, the starter, applies a filter once, and the programs that it starts inherit it. The steps of a
 * start that a program must not take get through that filter by carrying a random key, of which exec leaves no trace.
 *
 * The starter keeps the server's privileges and stays outside Landlock, so its memory and registers are as far from a
 * program's reach as the server's are. The two take turns, and never work at the same time.
 */
#include "linux.h"
#include <pthread.h>
#include <semaphore.h>

#define STACK_BYTES (1 << 18)

uint64_t starter_key;

static sem_t starters_turn, servers_turn;
static int listener = -1;
static uint64_t memory_in_filter;
static struct launch *ordered;
static struct child started;

static void await_turn(sem_t *turn) {
  while (sem_wait(turn) < 0) continue;
}

static void *be_starter(void *unused) {
  memory_in_filter = machine_memory();
  try_call(STARTER, listener = seccomp_confine_starter());
  if (!has(SECCOMP_LISTENER)) listener = -1;
  if (has(STARTER)) probe_keyed_clone();
  sem_post(&servers_turn);
  while (has(STARTER)) {
    await_turn(&starters_turn);
    started = clone_program(ordered);
    sem_post(&servers_turn);
  }
  return unused;
}

static int create_thread(pthread_t *thread) {
  pthread_attr_t settings;
  if (sem_init(&starters_turn, 0, 0) < 0 || sem_init(&servers_turn, 0, 0) < 0) return -1;
  pthread_attr_init(&settings);
  pthread_attr_setstacksize(&settings, STACK_BYTES);
  return (errno = pthread_create(thread, &settings, be_starter, NULL)) ? -1 : 0;
}

void probe_starter(void) {
  pthread_t thread = 0;
  lack_unless(STARTER, SECCOMP);
  lack_unless(STARTER, NAMESPACES);
  try_call(STARTER, syscall(CALL_GETRANDOM, &starter_key, sizeof starter_key, RANDOM_WITHOUT_WAITING));
  if (starter_key == 0) lack(STARTER, "getrandom gives no key");
  try_call(STARTER, create_thread(&thread));
  if (!has(STARTER)) return;
  await_turn(&servers_turn);
  if (has(STARTER)) return;
  pthread_join(thread, NULL);
  close_once(&listener);
}

/*
 * Its filter cannot name a program's own id, so the program must be alone in the PID namespace. It does name the
 * machine's memory, which changes when swap is added.
 */
bool starter_suits(const struct launch *launch) {
  return has(STARTER) && !launch->in_dialogue && !launch->program->may_fork && machine_memory() == memory_in_filter;
}

struct child starter_start(struct launch *launch) {
  ordered = launch;
  sem_post(&starters_turn);
  await_turn(&servers_turn);
  if (listener >= 0) started.listener = must(fcntl(listener, F_DUPFD_CLOEXEC, 0), "listen to a seccomp filter");
  return started;
}
