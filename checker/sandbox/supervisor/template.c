/* The supervisor's side of the fork server (fork-server.c). Under the FORKING policy an interpreter is
 * started once, as a template, and each run is a fork of it that is watched like any other child. */
#include "supervisor.h"

#ifdef __linux__
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

static pid_t template;
static int control;
static uint32_t template_output_bytes;

void stop_template(void) {
  if (template == 0) return;
  kill(-template, SIGKILL);
  while (wait4(-template, NULL, 0, NULL) > 0) continue;
  close(control);
  template = 0;
}

static void start_template(const struct command *command) {
  int ends[2];
  if (syscall(SYS_socketpair, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0L, ends, 0L, cookie) < 0)
    die(EXIT_INTERNAL_ERROR, "cannot make a socket pair");
  struct command with_control = *command;
  with_control.streams[CONTROL_FD] = ends[1];
  template = launch(&with_control);
  template_output_bytes = command->output_bytes;
  control = ends[0];
  close(ends[1]);
  exclude_template_from_usage();
}

static bool send_streams(const struct command *command) {
  STREAMS_MESSAGE(message);
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(STREAMS_BYTES), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), command->streams, STREAMS_BYTES);
  return PRIVILEGED(sendmsg, control, &message, MSG_NOSIGNAL) > 0;
}

/* The pid is about to be signalled and waited for, so it is verified rather than trusted. */
static bool is_own_fork(pid_t id) {
  siginfo_t info;
  return id > 0 && id != template && waitid(P_PID, (id_t)id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         getpgid(id) == id;
}

static pid_t await_fork(int wall_ms) {
  struct pollfd watched[] = {{.fd = control, .events = POLLIN}, {.fd = STDIN_FILENO, .events = POLLHUP}};
  while (poll(watched, ARRAY_SIZE(watched), wall_ms) < 0 && errno == EINTR) continue;
  pid_t forked;
  bool has_answered = watched[0].revents && read(control, &forked, sizeof forked) == sizeof forked;
  return has_answered && is_own_fork(forked) ? forked : 0;
}

pid_t fork_template(const struct command *command) {
  /* Forks inherit the limit on a file's size. */
  if (command->output_bytes != template_output_bytes) stop_template();
  if (template == 0) start_template(command);
  pid_t forked = send_streams(command) ? await_fork((int)command->limits.wall_ms) : 0;
  if (forked == 0) stop_template();
  shared->running_group = forked;
  return forked;
}

#else

void stop_template(void) {}

pid_t fork_template(const struct command *command) {
  (void)command;
  return 0;
}

#endif
