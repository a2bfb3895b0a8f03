/* Computes the wall time that is charged to a run: its CPU time plus the time that it spends asleep, which
 * is sampled at each tick. Waiting for a core or the disk is not charged, so the machine's load changes no
 * verdict.
 *
 * In an interactive run, waiting for the peer to compute is not charged either. Each side's state is in a
 * file with the layout of /proc/PID/stat: a thread's real one, or one that its supervisor writes. */
#include "supervisor.h"

#include <time.h>

/* The two sides are sampled at different moments, so both may seem asleep while they take turns. To
 * compensate, a tick at which the peer is busy is subtracted from the time asleep, down to minus this
 * much. */
enum { MAX_CREDIT_US = 500000 };

/* A longer gap between ticks is a stall of the supervisor, and says little about the run. */
enum { MAX_INTERVAL_US = 100000 };

/* A run that has lasted this many times its wall limit is abandoned as starved, without a verdict. */
enum { STARVATION_FACTOR = 20 };

uint64_t now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

bool stat_is_runnable(const char *stat_line) {
  const char *after_name = strrchr(stat_line, ')');
  return after_name && (strncmp(after_name, ") R", 3) == 0 || strncmp(after_name, ") D", 3) == 0);
}

bool is_runnable(const char *stat_path) {
  char line[128] = "";
  int file = OPEN_AT(AT_FDCWD, stat_path, O_RDONLY);
  if (file < 0) return false;
  ssize_t length = read(file, line, sizeof line - 1);
  close(file);
  return length > 0 && stat_is_runnable(line);
}

static void write_state_file(const char *path, bool runnable) {
  int file = OPEN_AT(AT_FDCWD, path, O_WRONLY | O_CREAT);
  if (file < 0 || write(file, runnable ? ") R" : ") S", 3) != 3) die(EXIT_INTERNAL_ERROR, path);
  close(file);
}

void remove_state_file(const struct command *command) {
  if (command->own_state) unlink(command->own_state);
}

void tick_wall_clock(struct wall_clock *clock, const struct command *command, bool runnable, uint64_t now) {
  int64_t interval = (int64_t)MIN(now - clock->last_tick_us, MAX_INTERVAL_US);
  /* The run sleeps while the broker works for it, so the broker's CPU time is charged as sleep. */
  uint64_t broker_us = broker_cpu_us();
  if (clock->last_tick_us != clock->start_us) clock->asleep_us += (int64_t)(broker_us - clock->broker_us);
  clock->broker_us = broker_us;
  clock->last_tick_us = now;
  clock->own_us += (uint64_t)interval;
  if (command->own_state) write_state_file(command->own_state, runnable);
  if (runnable) return;
  if (command->peer_state && is_runnable(command->peer_state)) {
    clock->own_us -= (uint64_t)interval;
    interval = -interval;
  }
  clock->asleep_us = MAX(clock->asleep_us + interval, -MAX_CREDIT_US);
}

uint64_t charged_wall_us(const struct wall_clock *clock, uint64_t cpu_us, uint64_t now) {
  uint64_t unsampled_us = MIN(now - clock->last_tick_us, MAX_INTERVAL_US);
  return MIN(now - clock->start_us, cpu_us + (uint64_t)MAX(clock->asleep_us, 0) + unsampled_us);
}

/* The peer's time is left out, since the peer has limits of its own. */
bool is_starved(const struct wall_clock *clock, const struct limits *limits) {
  return clock->own_us / 1000 / STARVATION_FACTOR > MAX(limits->wall_ms, 1000);
}
