/* The Landlock layer. */
#include "linux.h"

#define ASK_VERSION 1
#define RULE_PATH_BENEATH 1

enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIRECTORY = 1 << 3,
  RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
  MOVE_BETWEEN_DIRECTORIES = 1 << 13,
  TRUNCATE = 1 << 14,
};

static long version;

static void allow(int ruleset, const char *path, uint64_t rights) {
  struct stat about;
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
  } rule = {rights, must(open(path, OPEN_PATH | O_NOFOLLOW | O_CLOEXEC), "find %s", path)};
  must(fstat(rule.fd, &about), "inspect %s", path);
  if (!S_ISDIR(about.st_mode)) rule.rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
  /* Anyone may follow a link. What it points to needs a rule of its own. */
  if (!S_ISLNK(about.st_mode)) must(syscall(CALL_LANDLOCK_ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0), "allow %s", path);
  close(rule.fd);
}

void landlock_confine(const struct strings *readable, const char *scratch) {
  uint64_t all = RIGHTS_OF_VERSION_1 | (version >= 2 ? MOVE_BETWEEN_DIRECTORIES : 0) | (version >= 3 ? TRUNCATE : 0);
  int ruleset = must(syscall(CALL_LANDLOCK_CREATE_RULESET, &all, sizeof all, 0), "create a Landlock ruleset");
  for (size_t i = 0; i < readable->count; i++)
    allow(ruleset, readable->items[i], EXECUTE | READ_FILE | READ_DIRECTORY);
  if (scratch) allow(ruleset, scratch, all);
  allow(ruleset, "/dev/null", all & ~EXECUTE);
  allow(ruleset, "/dev/random", READ_FILE);
  allow(ruleset, "/dev/urandom", READ_FILE);
  /* Runtimes find the bounds of their stack there. */
  if (access("/proc/self/", F_OK) == 0) allow(ruleset, "/proc/self/", READ_FILE | READ_DIRECTORY);
  must(syscall(CALL_LANDLOCK_RESTRICT_SELF, ruleset, 0), "apply the Landlock ruleset");
  close(ruleset);
}

static void try_ruleset(void) {
  drop_privileges();
  landlock_confine(&(struct strings){0}, NULL);
  insist(open("/", O_RDONLY) < 0 && errno == EACCES, "the ruleset is accepted, but not obeyed");
}

void probe_landlock(void) {
  try_call(LANDLOCK, version = syscall(CALL_LANDLOCK_CREATE_RULESET, NULL, 0, ASK_VERSION));
  try_apart(LANDLOCK, try_ruleset);
}
