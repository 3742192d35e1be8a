/* The server's life, from its own side and from the janitor's. */
#include "supervisor.h"

static void greet(const struct host *host) {
  reply_text("directory", host->directory);
  reply_missing();
  reply_hard_limits(host);
  send_reply();
}

void serve(const struct host *host) {
  system_prepare_server();
  probe_clocks();
  probe_pipes();
  exits_listen();
  greet(host);
  board->serving = true;
  for (;;) {
    struct request request = inbox_take();
    run_request(host, &request);
    free_request(&request);
  }
}

/* Waits for the end of a server that was just forked, or failed to be. False if it never got as far as serving. */
bool await_server(pid_t server) {
  int status;
  if (server < 0) {
    snprintf(board->failure, sizeof board->failure, "cannot start the server: %s", strerror(errno));
    return false;
  }
  must(waitpid(server, &status, 0), "wait for the server");
  if (WIFSIGNALED(status))
    snprintf(board->failure, sizeof board->failure, "the server died of signal %d", WTERMSIG(status));
  return board->serving;
}
