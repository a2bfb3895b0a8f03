/* The subset of /proc that a run may read: some files about the machine, and some about itself, which
 * runtimes use to find their stack or report their memory.
 *
 * Landlock grants none of /proc, so the broker opens these files for the run. It never passes a folder's
 * descriptor, since a path relative to one would start outside the run's view. */
#include "supervisor.h"

#ifdef __linux__

static const char *const MACHINE_FILES[] = {"/cpuinfo", "/meminfo", "/stat",
                                            "/loadavg", "/uptime",  "/version"};

/* Not mountinfo or cgroup, which name places outside the run, nor syscall, which shows registers. */
static const char *const PROCESS_FILES[] = {"/auxv",   "/cmdline", "/comm",        "/environ",
                                            "/limits", "/maps",    "/smaps",       "/stat",
                                            "/statm",  "/status",  "/smaps_rollup"};
static const char *const PROCESS_FOLDERS[] = {"", "/fd", "/task"};
static const char *const PROCESS_LINKS[] = {"/cwd", "/exe"};

#define IS_ONE_OF(name, names) is_one_of(name, names, ARRAY_SIZE(names))

static bool is_one_of(const char *name, const char *const *names, size_t count) {
  while (count-- > 0)
    if (strcmp(name, names[count]) == 0) return true;
  return false;
}

/* Translates a run's path into the supervisor's. The namespace's /proc is mounted at "proc" in OWN_FOLDER. */
const char *host_path(const char *path) {
  if (*path == '\0') return "/";
  return *view_root() && is_within("/proc", path) ? path + 1 : path;
}

/* What follows the prefix and a number, or NULL. */
static const char *after_number(const char *path, const char *prefix) {
  if (strncmp(path, prefix, strlen(prefix)) != 0) return NULL;
  path += strlen(prefix);
  size_t digits = strspn(path, "0123456789");
  return digits > 0 && (path[digits] == '/' || path[digits] == '\0') ? path + digits : NULL;
}

/* What follows /proc/PID or /proc/PID/task/TID, or NULL. */
static const char *name_in_process(const char *path) {
  const char *name = after_number(path, "/proc/");
  const char *in_thread = name ? after_number(name, "/task/") : NULL;
  return in_thread ? in_thread : name;
}

bool is_proc_file(const char *path) {
  const char *name = name_in_process(path);
  if (name) return IS_ONE_OF(name, PROCESS_FILES);
  return is_within("/proc", path) && IS_ONE_OF(path + strlen("/proc"), MACHINE_FILES);
}

bool is_descriptor_link(const char *path) {
  const char *name = name_in_process(path);
  const char *rest = name ? after_number(name, "/fd/") : NULL;
  return rest && *rest == '\0';
}

/* The process that a thread belongs to, or 0. */
pid_t process_of(pid_t thread) {
  if (thread == shared->running_group) return thread;
  char path[64];
  char status[512] = "";
  snprintf(path, sizeof path, "/proc/%d/status", thread);
  int file = open(host_path(path), O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  const char *field = read(file, status, sizeof status - 1) > 0 ? strstr(status, "\nTgid:") : NULL;
  close(file);
  return field ? atoi(field + strlen("\nTgid:")) : 0;
}

/* Reads a link such as /proc/PID/cwd as the run would, and returns its length or a negated errno. */
int read_magic_link(const char *path, char *target) {
  ssize_t length = readlink(host_path(path), target, PATH_MAX - 1);
  if (length < 0) return -errno;
  target[length] = '\0';
  if (*view_root() && is_within(view_root(), target)) {
    const char *inside = target + strlen(view_root());
    if (*inside == '\0') inside = "/";
    memmove(target, inside, strlen(inside) + 1);
  }
  return (int)strlen(target);
}

/* A link_reader for paths in /proc. A link to an open file ends the path, since the run holds that
 * file already, and it may have no name. */
int read_proc_link(pid_t thread, const char *path, bool is_last, char *target) {
  if (strcmp(path, "/proc/self") == 0) return sprintf(target, "%d", process_of(thread));
  if (strcmp(path, "/proc/thread-self") == 0)
    return sprintf(target, "%d/task/%d", process_of(thread), thread);
  const char *name = name_in_process(path);
  if (!name) return strcmp(path, "/proc") == 0 || is_proc_file(path) ? 0 : -ENOENT;
  if (strtol(path + strlen("/proc/"), NULL, 10) != process_of(thread)) return -ENOENT;
  if (is_descriptor_link(path) && is_last) return 0;
  if (is_descriptor_link(path) || IS_ONE_OF(name, PROCESS_LINKS)) return read_magic_link(path, target);
  return IS_ONE_OF(name, PROCESS_FOLDERS) || is_proc_file(path) ? 0 : -ENOENT;
}

#endif
