/* Starts a program in a child process, which limits and confines itself before it calls exec. */
#include "supervisor.h"

/* Shares the supervisor's memory until exec, so it makes system calls and nothing else. */
static int become_run(void *argument) {
  const struct command *command = argument;
  bool ready = limit_run(command);
  for (int stream = 0; ready && stream < CONTROL_FD + uses_fork_server; stream++)
    ready = dup2(command->streams[stream], stream) == stream;
  if (ready && confine_run(command->folder)) execute(command->arguments, command->environment);
  shared->start_errno = errno;
  _exit(127);
}

pid_t launch(const struct command *command) {
  shared->start_errno = 0;
  pid_t leader = start_child(become_run, (void *)command);
  if (leader < 0) die(EXIT_INTERNAL_ERROR, "cannot start a process");
  shared->running_group = leader;
  return leader;
}
