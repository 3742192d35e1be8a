/*
 * The order of events in a dialogue, made certain. Which side failed first must not depend on which one the
 * kernel happened to run, so nothing here goes by the clock.
 */
#include "supervisor.h"

/* Grows whenever the interactor reads or writes. */
static int64_t progress_of(const struct process *interactor, const struct process *submission) {
  return submission->streams.out_bytes - streams_unheard(&submission->streams) + interactor->streams.out_bytes;
}

static void close_input(struct process *speaker, struct process *listener) {
  close_relay(&speaker->streams);
  listener->input_closed = true;
}

/* All that it said has been handed over, and its listener is still there to be told that this was all. */
static bool has_news_of_end(const struct process *speaker, const struct process *listener) {
  const struct streams *streams = &speaker->streams;
  return speaker->ended_us && !listener->ended_us && streams->out < 0 && streams->pending.length == 0 && streams->peer >= 0;
}

static bool has_rejected(const struct process *interactor) {
  int code = WEXITSTATUS(interactor->child.status);
  return WIFSIGNALED(interactor->child.status) || (code < 63 && interactor->launch.program->rejecting_codes >> code & 1);
}

/* True while the interactor is yet to be told of the submission's end, which no event will announce. */
bool dialogue_advance(struct dialogue *dialogue, struct process *submission, struct process *interactor) {
  if (submission->ended_us && !interactor->ended_us) {
    int64_t progress = progress_of(interactor, submission);
    interactor->kept_working |= dialogue->is_outlived && progress > dialogue->progress;
    *dialogue = (struct dialogue){.is_outlived = true, .progress = progress};
  }
  if (interactor->ended_us && !submission->ended_us && has_rejected(interactor)) process_stop(submission, "peer");
  if (has_news_of_end(interactor, submission)) close_input(interactor, submission);
  if (!has_news_of_end(submission, interactor)) return false;
  /* It is told only once it has read everything and waits for more: a verdict before that owes nothing to the end. */
  if (streams_unheard(&submission->streams) > 0 || !process_is_waiting(interactor)) return true;
  /* One that has ended and is yet to be reaped looks asleep. */
  if (has_exited(&interactor->child)) return true;
  close_input(submission, interactor);
  return false;
}

static const char *stall_of(const struct transcript *transcript, const struct process *submission, const struct process *interactor) {
  if (submission->streams.out < 0) return "closed-output";
  if (streams_unheard(&interactor->streams) > 0) return "unread";
  if (transcript->open_line == '>') return "open-line";
  if (!transcript->last_speaker) return "silent";
  return transcript->last_speaker == '>' ? "spoke-last" : "heard-last";
}

/* Looks as soon as the submission is stopped, since the interactor may say more once it learns of that. */
void dialogue_note_stall(const struct transcript *transcript, struct process *submission, const struct process *interactor) {
  if (!submission->stall && submission->stopped_for && strcmp(submission->stopped_for, "wall") == 0)
    submission->stall = stall_of(transcript, submission, interactor);
}
