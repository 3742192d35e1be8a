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
static int listener;
static struct launch *ordered;
static struct child started;

static void await_turn(sem_t *turn) {
  while (sem_wait(turn) < 0) continue;
}

static void *be_starter(void *unused) {
  listener = seccomp_confine_starter();
  probe_keyed_clone();
  for (;;) {
    sem_post(&servers_turn);
    await_turn(&starters_turn);
    started = clone_program(ordered);
  }
  return unused;
}

static int create_starter(void) {
  pthread_t thread;
  pthread_attr_t settings;
  if (sem_init(&starters_turn, 0, 0) < 0 || sem_init(&servers_turn, 0, 0) < 0) return -1;
  pthread_attr_init(&settings);
  pthread_attr_setstacksize(&settings, STACK_BYTES);
  if ((errno = pthread_create(&thread, &settings, be_starter, NULL))) return -1;
  await_turn(&servers_turn);
  return 0;
}

void probe_starter(void) {
  lack_unless(STARTER, SECCOMP);
  lack_unless(STARTER, NAMESPACES);
  try_call(STARTER, syscall(CALL_GETRANDOM, &starter_key, sizeof starter_key, RANDOM_WITHOUT_WAITING));
  try_call(STARTER, create_starter());
}

/* Its filter cannot name a program's own id, so it suits only a program that is alone in the PID namespace. */
bool starter_suits(const struct launch *launch) {
  return has(STARTER) && !launch->in_dialogue && !launch->program->may_fork;
}

struct child starter_start(struct launch *launch) {
  ordered = launch;
  sem_post(&starters_turn);
  await_turn(&servers_turn);
  if (listener >= 0) started.listener = must(fcntl(listener, F_DUPFD_CLOEXEC, 0), "listen to a seccomp filter");
  return started;
}
