/*
 * A program's standard streams. stdin is a read-only copy of the input: a real file that leads nowhere.
 * stdout and stderr are pipes, so every byte is counted and none can be taken back.
 */
#include "supervisor.h"
#include <sys/ioctl.h>
#include <sys/statvfs.h>

#define LARGE_INPUT_BYTES (1 << 20)
#define SPARE_DISK_BYTES (1 << 30)

/* Linux tells at either end of a pipe how much is in it. Other systems answer 0 at the writer's. */
void probe_pipes(void) {
  int ends[2], bytes = 0;
  make_pipe(ends);
  write_all(ends[1], "?", 1, "to a pipe");
  try_call(PIPE_COUNT, ioctl(ends[1], FIONREAD, &bytes));
  if (bytes != 1) lack(PIPE_COUNT, "a pipe does not tell its writer how much is unread");
  for (int end = 0; end < 2; end++) close(ends[end]);
}

/*
 * A memfd is filled, read and freed a page at a time, and a file in larger pieces, at up to half the cost.
 * A file has only its mode for a seal, which seccomp keeps a program from changing.
 */
static bool is_better_as_file(const struct host *host, struct value data) {
  struct statvfs disk;
  uint64_t bytes = size_of_data(data);
  if (bytes < LARGE_INPUT_BYTES || !has(SECCOMP) || statvfs(host->directory, &disk) < 0) return false;
  return (uint64_t)disk.f_bavail * disk.f_frsize >= bytes + SPARE_DISK_BYTES;
}

int open_input(const struct host *host, struct value data) {
  if (has(MEMFD) && !is_better_as_file(host, data)) return system_sealed_copy(data);
  char path[PATH_MAX];
  int copy = open_spill(host, path);
  write_data(copy, data, "stdin");
  must(fchmod(copy, S_IRUSR), "protect stdin");
  close(copy);
  int input = must(open(path, O_RDONLY | O_CLOEXEC), "reopen stdin");
  unlink(path);
  return input;
}

/* Returns our end, which never blocks, and stores the program's. */
int open_pipe(int *theirs, bool they_write) {
  int ends[2];
  make_pipe(ends);
  *theirs = ends[they_write];
  must(fcntl(ends[!they_write], F_SETFL, O_NONBLOCK), "set up a pipe");
  return ends[!they_write];
}

/* Returns the peer's stdin. */
int open_relay(struct streams *streams) {
  int theirs;
  streams->peer = open_pipe(&theirs, false);
  if (!has(PIPE_COUNT)) streams->peers_end = must(fcntl(theirs, F_DUPFD_CLOEXEC, 0), "set up a pipe");
  return theirs;
}

void close_relay(struct streams *streams) {
  close_once(&streams->peer);
  close_once(&streams->peers_end);
}

/* The peer has ended. Our copy of its end must go too, or writes to it would never fail. */
void drop_unread(struct streams *streams) {
  char chunk[INLINE_BYTES];
  while (streams->peers_end >= 0 && is_readable(streams->peers_end))
    streams->dropped_bytes += read_waiting(&streams->peers_end, chunk);
  close_once(&streams->peers_end);
}

void open_streams(struct streams *streams, int stdio[3]) {
  *streams = (struct streams){.peer = -1, .spill = -1, .peers_end = -1};
  streams->out = open_pipe(&stdio[STDOUT_FILENO], true);
  streams->err = open_pipe(&stdio[STDERR_FILENO], true);
}

/* Reads what is waiting, and closes the pipe at its end. */
size_t read_waiting(int *fd, char chunk[INLINE_BYTES]) {
  ssize_t length = *fd < 0 ? -1 : read(*fd, chunk, INLINE_BYTES);
  if (length == 0) close_once(fd);
  return length < 0 ? 0 : length;
}

size_t capture_output(struct streams *streams, const struct host *host, int64_t limit) {
  char chunk[INLINE_BYTES];
  size_t length = read_waiting(&streams->out, chunk);
  bool over_limit = streams->out_bytes > limit;
  streams->out_bytes += length;
  if (over_limit) return length;
  if (streams->spill < 0 && streams->out_bytes > INLINE_BYTES) {
    system_widen_pipe(streams->out);
    streams->spill = open_spill(host, streams->spill_path);
    write_all(streams->spill, streams->pending.bytes, streams->pending.length, streams->spill_path);
  }
  if (streams->spill >= 0) write_all(streams->spill, chunk, length, streams->spill_path);
  else buffer_append(&streams->pending, chunk, length);
  return length;
}

size_t capture_errors(struct streams *streams) {
  char chunk[INLINE_BYTES];
  size_t length = read_waiting(&streams->err, chunk);
  streams->err_bytes += length;
  excerpt_append(&streams->errors, chunk, length);
  return length;
}

static void transcribe(struct transcript *transcript, char marker, const char *bytes, size_t length) {
  for (const char *end = bytes + length, *next; bytes < end; bytes = next) {
    const char *newline = memchr(bytes, '\n', end - bytes);
    next = newline ? newline + 1 : end;
    if (transcript->open_line && transcript->open_line != marker) excerpt_append(&transcript->text, "\n", 1);
    if (transcript->open_line != marker) excerpt_append(&transcript->text, (char[]){marker, ' '}, 2);
    excerpt_append(&transcript->text, bytes, next - bytes);
    transcript->open_line = newline ? 0 : marker;
    transcript->last_speaker = marker;
  }
}

/* Passes output on to the peer. What a departed peer cannot take is dropped, so nobody dies of SIGPIPE. */
void relay_output(struct streams *streams, struct transcript *transcript, char marker) {
  struct buffer *pending = &streams->pending;
  if (pending->length == 0) {
    char chunk[INLINE_BYTES];
    size_t length = read_waiting(&streams->out, chunk);
    streams->out_bytes += length;
    transcribe(transcript, marker, chunk, length);
    buffer_append(pending, chunk, length);
  }
  if (pending->length == 0) return;
  ssize_t sent = write(streams->peer, pending->bytes, pending->length);
  if (sent < 0) {
    sent = errno == EAGAIN ? 0 : (ssize_t)pending->length;
    streams->dropped_bytes += sent;
  }
  pending->length -= sent;
  memmove(pending->bytes, pending->bytes + sent, pending->length);
}

/* Where they cannot be counted, any number of bytes counts as one. */
static int64_t bytes_in_pipe(int fd) {
  int bytes = 0;
  if (fd < 0) return 0;
  if (!has(PIPE_COUNT)) return is_readable(fd);
  return ioctl(fd, FIONREAD, &bytes) == 0 ? bytes : 0;
}

static int64_t bytes_before_peer(const struct streams *streams) {
  return bytes_in_pipe(has(PIPE_COUNT) ? streams->peer : streams->peers_end);
}

/* In a dialogue: how much of what went into the transcript the peer has not read. */
int64_t streams_unheard(const struct streams *streams) {
  return bytes_before_peer(streams) + streams->pending.length + streams->dropped_bytes;
}

/* Whether there are bytes that only wait for us to move them. */
bool streams_await_us(const struct streams *streams, bool in_dialogue) {
  if (bytes_in_pipe(streams->err) > 0) return true;
  return in_dialogue && streams->pending.length > 0 ? bytes_before_peer(streams) == 0 : bytes_in_pipe(streams->out) > 0;
}

/* Adds what was captured to the reply, and closes everything. */
void reply_streams(struct streams *streams) {
  struct buffer errors = excerpt_take(&streams->errors);
  if (streams->spill >= 0) reply_data("stdout", '@', streams->spill_path, strlen(streams->spill_path));
  else reply_data("stdout", '=', streams->pending.bytes, streams->pending.length);
  reply_bytes("stderr", errors.bytes, errors.length);
  buffer_free(&errors);
  buffer_free(&streams->pending);
  close_once(&streams->out);
  close_once(&streams->err);
  close_relay(streams);
  close_once(&streams->spill);
}
