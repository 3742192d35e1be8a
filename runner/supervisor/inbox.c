/*
 * Requests in order. The grader sends short runs ahead, so that no time is lost between them, and may cancel any by
 * its number, counted from 1. They wait in the pipe, as a child inherits the server's peak memory.
 */
#include "supervisor.h"
#include <sys/ioctl.h>

#define MOST_HELD_BYTES 16384

static int64_t received;
/* The size of the requests whose replies are held. */
static size_t answered_bytes;

/* If the grader has gone, the janitor takes over. */
static struct request next_frame(void) {
  struct request frame;
  if (!read_request(&frame)) _exit(0);
  if (frame.program_count > 0) frame.number = ++received;
  return frame;
}

/* Reads one frame during a run. A request is handed back, since another supervisor may be free sooner. */
void inbox_receive(struct request *running) {
  struct request frame = next_frame();
  if (frame.program_count > 0) {
    reply_text("handed-back", "");
    send_reply();
  }
  if (frame.typed.bytes && running->input_asked) {
    if (frame.typed.length > 0) buffer_append(&running->unsent, frame.typed.bytes, frame.typed.length);
    running->input_ended = frame.typed.length == 0;
    running->input_asked = false;
  }
  if (frame.cancels == running->number) running->cancelled = true;
  free_request(&frame);
}

struct request inbox_take(void) {
  for (;;) {
    struct request frame = next_frame();
    if (frame.program_count > 0) return frame;
    /* It was for a run that has ended, and may be the last frame until the grader has its replies. */
    free_request(&frame);
    send_held_replies();
  }
}

/* The grader takes many replies at once far more cheaply, so they are held until half of the work in hand is done. */
void inbox_answer(const struct request *request) {
  int unread_bytes = 0;
  answered_bytes = (held_length() > 0 ? answered_bytes : 0) + request->frame.length;
  hold_reply();
  bool has_more = ioctl(STDIN_FILENO, FIONREAD, &unread_bytes) == 0 && (size_t)unread_bytes > answered_bytes;
  if (!has_more || held_length() > MOST_HELD_BYTES) send_held_replies();
}
