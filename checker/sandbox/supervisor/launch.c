/* Starts one run under its resource limits. */
#include "supervisor.h"

#include <sys/resource.h>

enum { OPEN_FILES = 512, STACK_MARGIN = 8 << 20 };

/* Lowers a limit for good. An inherited limit that is already lower stays. */
static void lower_limit(int resource, rlim_t value) { setrlimit(resource, &(struct rlimit){value, value}); }

static struct rlimit inherited_stack;

void limit_inherited_resources(void) {
  /* The kernel skips even a piped core dump when the limit is exactly 1. */
  lower_limit(RLIMIT_CORE, 1);
  lower_limit(RLIMIT_NOFILE, OPEN_FILES);
  getrlimit(RLIMIT_STACK, &inherited_stack);
}

static void limit_run(const struct command *command) {
  const struct limits *limits = &command->limits;
  /* With the margin, endless recursion passes the memory limit before it crashes. The hard limit
   * stays, for programs that raise their own stack. */
  rlim_t stack = SMALLER((rlim_t)limits->memory_kb * 1024 + STACK_MARGIN, inherited_stack.rlim_max);
  setrlimit(RLIMIT_STACK, &(struct rlimit){stack, inherited_stack.rlim_max});
  /* One byte more than is allowed, so that passing the limit shows in the file's size. */
  lower_limit(RLIMIT_FSIZE, (rlim_t)LARGER(command->output_bytes, limits->disk_bytes) + 1);
  /* Only a backstop: the supervisor's watch is finer. */
  lower_limit(RLIMIT_CPU, limits->cpu_ms / 1000 + 3);
}

/* Shares the supervisor's memory until exec, so it makes system calls and nothing else. */
static int become_run(void *argument) {
  const struct command *command = argument;
  limit_run(command);
  bool ready = chdir(command->folder) == 0;
  for (int stream = 0; ready && stream < CONTROL + forks_runs; stream++)
    ready = dup2(command->streams[stream], stream) == stream;
  if (ready && confine_run()) execve(command->arguments[0], command->arguments, command->environment);
  shared->start_errno = errno;
  _exit(127);
}

pid_t launch(const struct command *command) {
  shared->start_errno = 0;
  pid_t leader = start_child(become_run, (void *)command);
  if (leader < 0) quit(EXIT_BROKEN, "cannot start a process");
  shared->running_group = leader;
  return leader;
}
