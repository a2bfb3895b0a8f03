/* Sets up a run's stdin, stdout and stderr, and sends what it wrote in the reply.
 *
 * Stdin is a private copy, so a run can map it and reopen it but can't learn where the tests are. Stdout
 * is a file, because some runtimes lose output that is still queued for a pipe at exit; the broker makes
 * reopening /dev/stdout behave as it would for a pipe. Stderr is a pipe, so that any amount can be written
 * to it and discarded. In an interactive run, stdin and stdout are named pipes instead. */
#include "supervisor.h"

enum { MAX_IN_MEMORY_BYTES = 8 << 20, PREVIEW_BYTES = 4096, HEAD_BYTES = 12288, TAIL_BYTES = 4096 };
static const char INPUT_PATH[] = "streams/stdin";
static const char OUTPUT_PATH[] = "streams/stdout";
static const char TRUNCATION_MARK[] = "\n[...]\n";

/* Small, because the supervisor's own peak memory is a lower bound on what a run reports. */
static char chunk[32768];
static char paths[4 * PATH_MAX];
static int reader = -1;
static bool has_streams_on_disk;
static char head[HEAD_BYTES], tail[TAIL_BYTES];
static uint64_t stderr_total;

static int open_stream_file(const char *path, uint64_t size, bool sealable) {
  int file = size <= MAX_IN_MEMORY_BYTES ? open_memory_file(sealable) : -1;
  if (file >= 0) return file;
  has_streams_on_disk = true;
  unlink(path);
  file = OPEN_AT(AT_FDCWD, path, O_RDWR | O_CREAT | O_EXCL);
  if (file < 0) die(EXIT_INTERNAL_ERROR, "cannot create a scratch file");
  return file;
}

static int copy_input(FILE *source, uint64_t size) {
  int file = open_stream_file(INPUT_PATH, size, true);
  for (uint64_t at = 0; at < size;) {
    size_t length = fread(chunk, 1, MIN(sizeof chunk, size - at), source);
    if (length == 0) die(EXIT_INTERNAL_ERROR, "a test's input ended early");
    if (pwrite(file, chunk, length, (off_t)at) != (ssize_t)length)
      die(EXIT_INTERNAL_ERROR, "cannot copy a test's input");
    at += length;
  }
  seal_file_size(file);
  return file;
}

static void read_paths(size_t length) {
  if (length >= sizeof paths || fread(paths, 1, length, stdin) != length) _exit(0);
  paths[length] = '\0';
}

/* The judge holds both ends of the pipe open, so this does not wait for the peer. */
static int open_pipe(const char *path, int mode) {
  int end = OPEN_AT(AT_FDCWD, path, mode | O_NONBLOCK);
  if (end < 0 || fcntl(end, F_SETFL, 0) < 0) die(EXIT_INTERNAL_ERROR, path);
  return end;
}

static int copy_input_file(size_t path_length) {
  read_paths(path_length);
  struct stat status;
  int input = OPEN_AT(AT_FDCWD, paths, O_RDONLY);
  FILE *source = input < 0 ? NULL : fdopen(input, "r");
  if (!source || STAT_FILE(input, &status) < 0) die(EXIT_INTERNAL_ERROR, paths);
  int file = copy_input(source, (uint64_t)status.st_size);
  fclose(source);
  return file;
}

void open_streams(const struct request *request, struct command *command) {
  if (request->kind == RUN_ON_PIPES) {
    read_paths(request->input_length);
    const char *path = paths;
    command->streams[0] = open_pipe(path, O_RDONLY);
    command->streams[1] = open_pipe(path += strlen(path) + 1, O_WRONLY);
    command->own_state = path += strlen(path) + 1;
    command->peer_state = path + strlen(path) + 1;
  } else {
    command->streams[0] = request->kind == RUN_ON_FILE ? copy_input_file(request->input_length)
                                                       : copy_input(stdin, request->input_length);
    command->streams[1] = open_stream_file(OUTPUT_PATH, request->output_bytes, false);
  }
  int ends[2];
  if (pipe(ends) < 0) die(EXIT_INTERNAL_ERROR, "cannot make a pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  reader = ends[0];
  /* The supervisor keeps its write end open during the run, since a hang-up would cost one more wake-up. */
  command->streams[2] = ends[1];
  stderr_total = 0;
}

int stderr_reader(void) { return reader; }

/* Keeps the head, for a compiler's first errors, and the tail, for a crash's message. */
void drain_stderr(void) {
  ssize_t length = sizeof chunk;
  /* Bounded, so that an endless writer can't keep the limits from being checked. */
  for (int turn = 0; turn < 64 && length == sizeof chunk; turn++) {
    length = read(reader, chunk, sizeof chunk);
    for (ssize_t at = 0; at < length; at++, stderr_total++) {
      if (stderr_total < HEAD_BYTES) head[stderr_total] = chunk[at];
      else tail[(stderr_total - HEAD_BYTES) % TAIL_BYTES] = chunk[at];
    }
  }
}

uint64_t stderr_size(void) { return stderr_total; }

uint64_t output_size(const struct command *command) {
  struct stat status;
  return STAT_FILE(command->streams[1], &status) < 0 || !S_ISREG(status.st_mode) ? 0
                                                                                 : (uint64_t)status.st_size;
}

static bool stderr_is_truncated(void) { return stderr_total > HEAD_BYTES + TAIL_BYTES; }

static bool is_utf8_continuation(char byte) { return (byte & 0xc0) == 0x80; }

/* Turns the bytes of a UTF-8 character that the cut would split into dots. */
static void blank_split_characters(size_t oldest) {
  size_t start = HEAD_BYTES - 1;
  while (start > HEAD_BYTES - 4 && is_utf8_continuation(head[start])) start--;
  if (head[start] & 0x80) memset(head + start, '.', HEAD_BYTES - start);
  for (size_t at = oldest; at < oldest + 3 && is_utf8_continuation(tail[at % TAIL_BYTES]); at++)
    tail[at % TAIL_BYTES] = '.';
}

static void send_stderr(void) {
  if (stderr_is_truncated()) blank_split_characters((stderr_total - HEAD_BYTES) % TAIL_BYTES);
  fwrite(head, 1, MIN(stderr_total, HEAD_BYTES), stdout);
  if (stderr_total <= HEAD_BYTES) return;
  size_t newest = stderr_total - HEAD_BYTES;
  if (stderr_is_truncated()) {
    newest %= TAIL_BYTES;
    fputs(TRUNCATION_MARK, stdout);
    fwrite(tail + newest, 1, TAIL_BYTES - newest, stdout);
  }
  fwrite(tail, 1, newest, stdout);
}

static void send_output(int file, uint32_t size) {
  for (uint32_t at = 0; at < size;) {
    ssize_t length = pread(file, chunk, MIN(sizeof chunk, size - at), at);
    if (length <= 0) die(EXIT_INTERNAL_ERROR, "cannot read a run's output");
    fwrite(chunk, 1, (size_t)length, stdout);
    at += (uint32_t)length;
  }
}

/* Moves a large output beyond the reach of later runs, and returns its number. */
static uint32_t hand_over_output(void) {
  static uint32_t last_number;
  char name[32];
  snprintf(name, sizeof name, "output-%u", ++last_number);
  if (rename(OUTPUT_PATH, name) < 0) die(EXIT_INTERNAL_ERROR, "cannot keep a run's output");
  return last_number;
}

void send_reply(struct reply *reply, const struct command *command) {
  drain_stderr();
  uint64_t size = output_size(command);
  reply->output_length = (uint32_t)MIN(size, UINT32_MAX);
  if (size > command->output_bytes) reply->inline_length = (uint32_t)MIN(size, PREVIEW_BYTES);
  else if (size <= MAX_IN_MEMORY_BYTES) reply->inline_length = (uint32_t)size;
  else reply->output_file = hand_over_output();
  reply->stderr_total = (uint32_t)MIN(stderr_total, UINT32_MAX);
  reply->stderr_length =
      stderr_is_truncated() ? HEAD_BYTES + TAIL_BYTES + sizeof TRUNCATION_MARK - 1 : (uint32_t)stderr_total;

  fwrite(reply, sizeof *reply, 1, stdout);
  send_stderr();
  send_output(command->streams[1], reply->inline_length);

  for (int stream = 0; stream < 3; stream++) close(command->streams[stream]);
  close(reader);
  if (!has_streams_on_disk) return;
  unlink(INPUT_PATH);
  unlink(OUTPUT_PATH);
  has_streams_on_disk = false;
}
