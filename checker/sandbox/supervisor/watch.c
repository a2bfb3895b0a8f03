/* Starts a run and polls it until it exits or exceeds a limit, then kills and reaps its process group. */
#include "supervisor.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { TICK_US = 10000 };

#ifdef __APPLE__
enum { MAXRSS_PER_KB = 1024 };
#else
enum { MAXRSS_PER_KB = 1 };
#endif

static int sigchld_pipe[2];

static void on_child_exit(int number) {
  (void)number;
  int saved = errno;
  ssize_t written = write(sigchld_pipe[1], "", 1);
  (void)written; /* A full pipe already wakes the reader. */
  errno = saved;
}

void install_sigchld_handler(void) {
  if (pipe(sigchld_pipe) < 0) die(EXIT_INTERNAL_ERROR, "cannot make a pipe");
  for (int end = 0; end < 2; end++) {
    fcntl(sigchld_pipe[end], F_SETFD, FD_CLOEXEC);
    fcntl(sigchld_pipe[end], F_SETFL, O_NONBLOCK);
  }
  struct sigaction action = {.sa_handler = on_child_exit, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
  sigaction(SIGCHLD, &action, NULL);
}

static uint64_t to_us(struct timeval time) {
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

/* Leaves the leader unreaped, so that its process group id can't be reused before the kill. */
static bool has_ended(pid_t leader) {
  char notices[64];
  if (read(sigchld_pipe[0], notices, sizeof notices) <= 0) return false;
  siginfo_t info = {0};
  waitid(P_PID, (id_t)leader, &info, WEXITED | WNOHANG | WNOWAIT);
  /* The broker traces a run for a moment, and such a stop is reported too. */
  return info.si_pid == leader && info.si_code != CLD_TRAPPED;
}

static bool exceeds_disk_limit(const struct command *command, struct usage usage) {
  uint64_t allowed = command->limits.disk_bytes;
  uint64_t with_output = allowed + command->output_bytes;
  if (allowed == 0) return false;
  /* The bytes written include stderr, which is exempt, so it must all be counted first. */
  if (usage.written_bytes > with_output) drain_stderr();
  return usage.written_bytes > with_output + stderr_size() || usage.dirtied_bytes > with_output ||
         measure_folder(command->folder, allowed) > allowed;
}

static enum stop find_exceeded_limit(const struct command *command, struct usage usage, uint64_t wall_us) {
  const struct limits *limits = &command->limits;
  if (usage.threads > limits->threads) return STOP_THREADS;
  if (usage.memory_kb > limits->memory_kb) return STOP_MEMORY;
  if (usage.cpu_ms > limits->cpu_ms) return STOP_CPU;
  if (output_size(command) > command->output_bytes) return STOP_OUTPUT;
  if (exceeds_disk_limit(command, usage)) return STOP_DISK;
  return wall_us / 1000 >= limits->wall_ms ? STOP_WALL : STOP_NONE;
}

static void kill_and_reap(pid_t leader, struct reply *reply) {
  kill(-leader, SIGKILL);
  shared->running_group = 0;
  await_broker();
  reply->write_refused = broker_stats.write_refused;
  reply->memory_kb = (uint32_t)MIN(MAX(reply->memory_kb, broker_stats.shared_kb), UINT32_MAX);
  int status;
  struct rusage used;
  uint64_t cpu_us = 0;
  for (pid_t ended; (ended = wait4(-leader, &status, 0, &used)) > 0;) {
    cpu_us += to_us(used.ru_utime) + to_us(used.ru_stime);
    reply->memory_kb = MAX(reply->memory_kb, (uint32_t)(used.ru_maxrss / MAXRSS_PER_KB));
    if (ended != leader) continue;
    if (WIFSIGNALED(status)) reply->signal = (uint32_t)WTERMSIG(status);
    else reply->exit_status = (uint32_t)WEXITSTATUS(status);
  }
  reply->cpu_us = (uint32_t)MIN(MAX(cpu_us, reply->cpu_us), UINT32_MAX);
}

void run_and_watch(const struct command *command, struct reply *reply) {
  reply->low_rlimit = find_low_rlimit(command);
  /* Most programs need little stack, so that limit is blamed only when a run crashes. */
  if (reply->low_rlimit > STACK_SIZE) return;
  uint64_t start = now_us();
  uint64_t next_tick = start + TICK_US;
  struct wall_clock clock = {.start_us = start, .last_tick_us = start};
  broker_begin_run(command->streams[1]);
  pid_t leader = uses_fork_server ? fork_template(command) : launch(command);
  if (leader == 0) {
    reply->start_errno = ECHILD;
    return;
  }
  struct pollfd watched[] = {{.fd = sigchld_pipe[0], .events = POLLIN},
                             {.fd = stderr_reader(), .events = POLLIN},
                             {.fd = STDIN_FILENO, .events = POLLHUP}};
  for (uint64_t now = start; reply->stop == STOP_NONE;) {
    int ready = poll(watched, ARRAY_SIZE(watched), (int)((next_tick - now + 999) / 1000));
    if (ready > 0 && watched[2].revents) {
      /* The judge has gone, or wants no more results. */
      kill_and_reap(leader, reply);
      _exit(0);
    }
    if (ready > 0 && watched[1].revents) drain_stderr();
    if (has_ended(leader)) break;
    if ((now = now_us()) < next_tick) continue;

    struct usage usage = sample_usage(leader, &command->limits);
    reply->memory_kb = (uint32_t)MIN(MAX(reply->memory_kb, usage.memory_kb), UINT32_MAX);
    reply->cpu_us = (uint32_t)MIN(usage.cpu_ms * 1000, UINT32_MAX);
    tick_wall_clock(&clock, command, usage.is_runnable, now);
    reply->stop = find_exceeded_limit(command, usage, charged_wall_us(&clock, reply->cpu_us, now));
    if (reply->stop == STOP_NONE && is_starved(&clock, &command->limits)) reply->stop = STOP_STARVED;
    flush_replies_if_possible();
    next_tick = now + TICK_US;
  }
  uint64_t end = now_us();
  kill_and_reap(leader, reply);
  reply->wall_us = (uint32_t)MIN(charged_wall_us(&clock, reply->cpu_us, end), UINT32_MAX);
  reply->start_errno = (uint32_t)shared->start_errno;
  uint64_t allowed = command->limits.disk_bytes;
  if (reply->stop != STOP_NONE || allowed == 0) return;
  uint64_t folder_bytes = measure_folder(command->folder, allowed);
  if (folder_bytes > allowed) reply->stop = STOP_DISK;
  else reply->folder_bytes = (uint32_t)folder_bytes;
}
