/* The request loop: reads requests from stdin and answers them in order. */
#include "supervisor.h"

#include <poll.h>

/* Splits NUL-terminated strings into a NULL-terminated array, with one more NULL before index `gap`. */
static char **split_strings(char *text, size_t length, size_t gap) {
  size_t count = 0;
  for (size_t at = 0; at < length; at++) count += text[at] == '\0';
  char **strings = calloc(count + 2, sizeof *strings);
  if (!strings) die(EXIT_INTERNAL_ERROR, "out of memory");
  for (size_t index = 0; index < count; index++, text += strlen(text) + 1)
    strings[index + (index >= gap)] = text;
  return strings;
}

static void serve_run(const struct request *request, char *text) {
  char **strings = split_strings(text, request->text_length, 1 + request->argument_count);
  struct command command = {
      .folder = strings[0],
      .arguments = strings + 1,
      .environment = strings + 2 + request->argument_count,
      .limits = request->limits,
      .output_bytes = request->output_bytes,
  };
  struct reply reply = {0};
  open_streams(request, &command);
  run_and_watch(&command, &reply);
  remove_state_file(&command);
  send_reply(&reply, &command);
  /* One write for a batch of tiny runs wakes the judge once instead of for each. */
  if (!request->more_follow) fflush(stdout);
  free(strings);
}

/* Never blocks: a run must stay watched even while the judge is stopped. */
void flush_replies_if_possible(void) {
  struct pollfd judge = {.fd = STDOUT_FILENO, .events = POLLOUT};
  if (poll(&judge, 1, 0) > 0) fflush(stdout);
}

void serve_requests(void) {
  struct request request;
  while (fread(&request, sizeof request, 1, stdin) == 1) {
    char *text = malloc(request.text_length + 1);
    if (!text) die(EXIT_INTERNAL_ERROR, "out of memory");
    if (fread(text, 1, request.text_length, stdin) != request.text_length) _exit(0);
    if (request.kind == GRANT) {
      char **grants = split_strings(text, request.text_length, SIZE_MAX);
      stop_template();
      set_grants(grants);
      free(grants);
    } else {
      serve_run(&request, text);
    }
    free(text);
  }
}
