/* The wall time that is charged to a run: its CPU time, and the time that it spends asleep. Waiting
 * for a core or for the disk is the machine's doing, so other processes' load changes no verdict.
 * Each tick of the watch samples whether the run is asleep.
 *
 * In a dialogue, waiting for the other party to compute is not charged either. Each party's state is
 * in a file with the layout of /proc/PID/stat: a thread's own, or one that its supervisor writes. */
#include "supervisor.h"

#include <time.h>

/* Two parties are sampled at different moments, so both may seem asleep while they take turns. A busy
 * peer therefore also earns back a tick, up to this much. */
enum { MOST_CREDIT_US = 500000 };

/* A longer gap between ticks is a stall of the supervisor, and says little about the run. */
enum { LONGEST_INTERVAL_US = 100000 };

/* A run that has lasted this many times its wall limit is given up, without a verdict. */
enum { STARVATION_FACTOR = 20 };

uint64_t now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

bool shows_runnable(const char *stat_line) {
  const char *after_name = strrchr(stat_line, ')');
  return after_name && (strncmp(after_name, ") R", 3) == 0 || strncmp(after_name, ") D", 3) == 0);
}

bool is_runnable(const char *stat_path) {
  char line[128] = "";
  int file = OPEN_AT(AT_FDCWD, stat_path, O_RDONLY);
  if (file < 0) return false;
  ssize_t length = read(file, line, sizeof line - 1);
  close(file);
  return length > 0 && shows_runnable(line);
}

static void publish_state(const char *path, bool runnable) {
  int file = OPEN_AT(AT_FDCWD, path, O_WRONLY | O_CREAT);
  if (file < 0 || write(file, runnable ? ") R" : ") S", 3) != 3) quit(EXIT_BROKEN, path);
  close(file);
}

void withdraw_state(const struct command *command) {
  if (command->own_state) unlink(command->own_state);
}

void tick(struct wall_clock *clock, const struct command *command, bool runnable, uint64_t now) {
  int64_t interval = (int64_t)SMALLER(now - clock->last_tick_us, LONGEST_INTERVAL_US);
  /* The broker's work is done for the run, which waits for it. */
  uint64_t broker_us = broker_cpu_us();
  if (clock->last_tick_us != clock->start_us) clock->asleep_us += (int64_t)(broker_us - clock->broker_us);
  clock->broker_us = broker_us;
  clock->last_tick_us = now;
  clock->own_us += (uint64_t)interval;
  if (command->own_state) publish_state(command->own_state, runnable);
  if (runnable) return;
  if (command->peer_state && is_runnable(command->peer_state)) {
    clock->own_us -= (uint64_t)interval;
    interval = -interval;
  }
  clock->asleep_us = LARGER(clock->asleep_us + interval, -MOST_CREDIT_US);
}

uint64_t charged_wall_us(const struct wall_clock *clock, uint64_t cpu_us, uint64_t now) {
  uint64_t unsampled_us = SMALLER(now - clock->last_tick_us, LONGEST_INTERVAL_US);
  return SMALLER(now - clock->start_us, cpu_us + (uint64_t)LARGER(clock->asleep_us, 0) + unsampled_us);
}

/* The peer's time is left out, since the peer has limits of its own. */
bool is_starved(const struct wall_clock *clock, const struct limits *limits) {
  return clock->own_us / 1000 / STARVATION_FACTOR > LARGER(limits->wall_ms, 1000);
}
