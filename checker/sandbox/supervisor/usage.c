/* Samples the current CPU time, memory, threads and writes of a run's processes, from /proc or, on macOS,
 * from libproc. */
#include "supervisor.h"

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>

struct usage sample_usage(pid_t leader, const struct limits *limits) {
  (void)limits;
  struct usage usage = {0};
  mach_timebase_info_data_t tick;
  mach_timebase_info(&tick);
  pid_t members[1024];
  int bytes = proc_listpids(PROC_PGRP_ONLY, (uint32_t)leader, members, sizeof members);
  for (int index = 0; index < bytes / (int)sizeof(pid_t); index++) {
    struct proc_taskinfo task;
    if (proc_pidinfo(members[index], PROC_PIDTASKINFO, 0, &task, sizeof task) <= 0) continue;
    usage.cpu_ms += (task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom / 1000000;
    usage.memory_kb += task.pti_resident_size / 1024;
    usage.threads += (uint64_t)task.pti_threadnum;
    usage.is_runnable |= task.pti_numrunning > 0;
  }
  return usage;
}

#else
#include <dirent.h>

static char text[8192];
static long template_id;
static struct {
  int ids[2048];
  size_t count;
} processes;

static bool read_proc_file(const char *folder, const char *name) {
  char path[128];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  int file = OPEN_AT(AT_FDCWD, path, O_RDONLY);
  if (file < 0) return false;
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  text[MAX(length, 0)] = '\0';
  return length >= 0;
}

/* Labels start with a newline, which the kernel escapes in the name that a run gives itself. */
static uint64_t parse_field(const char *label) {
  const char *found = strstr(text, label);
  return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

static bool add_children(const char *thread) {
  if (!read_proc_file(thread, "children")) return false;
  char *at = text;
  for (long id; (id = strtol(at, &at, 10)) > 0 && processes.count < ARRAY_SIZE(processes.ids);)
    if (id != template_id) processes.ids[processes.count++] = (int)id;
  return true;
}

/* Excludes the template from usage samples. It must be the supervisor's only child at this point. */
void exclude_template_from_usage(void) {
  template_id = read_proc_file("/proc/thread-self", "children") ? atol(text) : 0;
}

static uint64_t read_cpu_ms(const char *process) {
  const char *after_name = read_proc_file(process, "stat") ? strrchr(text, ')') : NULL;
  unsigned long long user, system, children_user, children_system;
  if (!after_name || sscanf(after_name, ") %*c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %llu %llu %llu %llu",
                            &user, &system, &children_user, &children_system) != 4)
    return 0;
  return (user + system + children_user + children_system) * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
}

/* Swap and page tables are watched too: neither is resident, and either could hide memory. */
static uint64_t read_memory_kb(const char *thread) {
  if (!read_proc_file(thread, "status")) return 0;
  return MAX(parse_field("\nVmRSS:") + parse_field("\nVmSwap:"), parse_field("\nVmPTE:"));
}

static void add_process(int id, const struct limits *limits, struct usage *usage) {
  char process[32], thread[64];
  snprintf(process, sizeof process, "/proc/%d", id);
  usage->cpu_ms += read_cpu_ms(process);
  /* Counts what went into files that were unlinked but are still held open or mapped. */
  if (limits->disk_bytes > 0 && read_proc_file(process, "io")) {
    usage->written_bytes += parse_field("\nwchar:");
    usage->dirtied_bytes += parse_field("\nwrite_bytes:");
  }

  snprintf(thread, sizeof thread, "%s/task", process);
  int tasks = OPEN_AT(AT_FDCWD, thread, O_RDONLY | O_DIRECTORY);
  DIR *threads = tasks < 0 ? NULL : fdopendir(tasks);
  if (!threads) return;
  uint64_t memory = 0;
  for (struct dirent *entry; usage->threads <= limits->threads && (entry = readdir(threads));) {
    if (entry->d_name[0] == '.') continue;
    snprintf(thread, sizeof thread, "%s/task/%.16s", process, entry->d_name);
    usage->threads++;
    /* A main thread that has exited shows no memory, though the others live on. */
    if (memory == 0) memory = read_memory_kb(thread);
    if (!usage->is_runnable && read_proc_file(thread, "stat")) usage->is_runnable = stat_is_runnable(text);
    add_children(thread);
  }
  closedir(threads);
  usage->memory_kb += memory;
}

struct usage sample_usage(pid_t leader, const struct limits *limits) {
  /* A run sleeps while the broker answers its call. */
  struct usage usage = {.is_runnable = broker_is_runnable(), .memory_kb = broker_stats.shared_kb};
  processes.count = 0;
  /* Our own children include the run's orphans, under the ids that /proc knows them by. */
  if (!add_children("/proc/thread-self")) processes.ids[processes.count++] = leader;
  for (size_t next = 0; next < processes.count && usage.threads <= limits->threads; next++)
    add_process(processes.ids[next], limits, &usage);
  return usage;
}
#endif
