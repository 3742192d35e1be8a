/* Failure, buffers, and small wrappers round system calls. */
#include "supervisor.h"
#include <poll.h>
#include <stdarg.h>

#define EXCERPT_HALF 32768

struct noticeboard *board;
bool is_janitor = true;

void fail(const char *format, ...) {
  int cause = errno;
  char what[400];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(what, sizeof what, format, arguments);
  va_end(arguments);
  snprintf(board->failure, sizeof board->failure, "cannot %s: %s", what, strerror(cause));
  if (is_janitor) fputs(board->failure, stderr);
  _exit(1);
}

void *resize(void *memory, size_t size) {
  void *resized = realloc(memory, size);
  if (!resized) fail("allocate memory");
  return resized;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t length) {
  if (length == 0) return;
  if (buffer->length + length > buffer->capacity) {
    buffer->capacity = (buffer->length + length) * 3 / 2;
    buffer->bytes = resize(buffer->bytes, buffer->capacity);
  }
  memcpy(buffer->bytes + buffer->length, bytes, length);
  buffer->length += length;
}

void buffer_free(struct buffer *buffer) {
  free(buffer->bytes);
  *buffer = (struct buffer){0};
}

void excerpt_append(struct excerpt *excerpt, const char *bytes, size_t length) {
  size_t room = EXCERPT_HALF - excerpt->head.length, for_head = length < room ? length : room;
  struct buffer *tail = &excerpt->tail;
  buffer_append(&excerpt->head, bytes, for_head);
  buffer_append(tail, bytes + for_head, length - for_head);
  if (tail->length <= EXCERPT_HALF) return;
  /* Dropping half at once keeps the cost per byte constant. */
  memmove(tail->bytes, tail->bytes + tail->length - EXCERPT_HALF / 2, EXCERPT_HALF / 2);
  tail->length = EXCERPT_HALF / 2;
  excerpt->cut = true;
}

struct buffer excerpt_take(struct excerpt *excerpt) {
  static const char gap[] = "\n[...]\n";
  struct buffer text = excerpt->head;
  if (excerpt->cut) buffer_append(&text, gap, strlen(gap));
  buffer_append(&text, excerpt->tail.bytes, excerpt->tail.length);
  buffer_free(&excerpt->tail);
  *excerpt = (struct excerpt){0};
  return text;
}

void write_all(int fd, const void *bytes, size_t length, const char *what) {
  for (size_t done = 0; done < length;)
    done += must(write(fd, (const char *)bytes + done, length - done), "write %s", what);
}

void copy_all(int from, int to, const char *what) {
  ssize_t length = -1;
  while (has(SENDFILE) && (length = system_copy(from, to)) > 0) continue;
  if (length == 0) return;
  /* It depends on the file systems too. A real fault shows again here. */
  char chunk[INLINE_BYTES];
  while ((length = must(read(from, chunk, sizeof chunk), "copy %s", what)) > 0)
    for (ssize_t done = 0; done < length;) done += must(write(to, chunk + done, length - done), "copy %s", what);
}

void format_path(char path[PATH_MAX], const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(path, PATH_MAX, format, arguments);
  va_end(arguments);
  if (length < PATH_MAX) return;
  errno = ENAMETOOLONG;
  fail("name a file");
}

/* Makes the folders above `path`, whose first `existing` characters name a folder that is there. */
void make_parents(char *path, size_t existing) {
  for (char *slash = path + existing; (slash = strchr(slash + 1, '/'));) {
    *slash = 0;
    if (mkdir(path, 0755) < 0 && errno != EEXIST) fail("make the folder %s", path);
    *slash = '/';
  }
}

void close_once(int *fd) {
  if (*fd >= 0) close(*fd);
  *fd = -1;
}

void make_pipe(int ends[2]) {
  must(pipe(ends), "make a pipe");
  for (int end = 0; end < 2; end++) must(fcntl(ends[end], F_SETFD, FD_CLOEXEC), "set up a pipe");
}

bool is_readable(int fd) {
  struct pollfd event = {fd, POLLIN, 0};
  while (poll(&event, 1, 0) < 0 && errno == EINTR) continue;
  return event.revents & POLLIN;
}

void nap(int microseconds) { nanosleep(&(struct timespec){0, microseconds * 1000L}, NULL); }

int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

int64_t cpu_us_in(const struct rusage *usage) {
  return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000LL + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
}

/* In bytes, with swap where that is known. */
uint64_t machine_memory(void) {
  if (has(SYSINFO)) return system_memory();
  return (uint64_t)must(sysconf(_SC_PHYS_PAGES), "read the memory size") * sysconf(_SC_PAGESIZE);
}
