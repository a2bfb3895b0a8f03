#include "probe.h"

#include <dirent.h>
#include <pthread.h>

static bool read_file(void) {
  char byte;
  return read(open(first, O_RDONLY), &byte, 1) == 1;
}

static bool reopen_by_handle(void) {
  static char path[64];
  snprintf(path, sizeof path, "/proc/self/fd/%d", open(first, O_PATH));
  first = path;
  return read_file();
}

static bool execute(void) { return execl(first, first, "nothing", NULL) == 0; }
static bool list(void) { return opendir(first) != NULL; }
static bool write_file(void) { return write(open(first, O_WRONLY | O_CREAT | O_APPEND, 0600), "x", 1) == 1; }
static bool truncate_path(void) { return truncate(first, 0) == 0; }
static bool truncate_by_reading(void) { return open(first, O_RDONLY | O_TRUNC) >= 0; }
static bool truncate_by_no_access(void) { return open(first, O_ACCMODE | O_TRUNC) >= 0; }
static bool rename_file(void) { return rename(first, second) == 0; }
static bool remove_file(void) { return remove(first) == 0; }
static bool make_folder(void) { return mkdir(first, 0700) == 0; }
static bool hard_link(void) { return link(first, second) == 0; }
static bool symbolic_link(void) { return symlink(first, second) == 0; }
static bool fifo(void) { return mkfifo(first, 0600) == 0; }

/* The sandbox fakes success for chmod and utimensat, so the next actions check the result. */
static bool look(struct stat *status) { return stat(first, status) == 0; }

static bool change_mode(void) {
  struct stat status;
  chmod(first, 0707);
  fchmod(open(first, O_RDONLY), 0707);
  return look(&status) && (status.st_mode & 0777) == 0707;
}

static bool change_times(void) {
  struct stat status;
  utimensat(AT_FDCWD, first, (struct timespec[]){{1, 0}, {1, 0}}, 0);
  return look(&status) && status.st_mtime == 1;
}

/* Each of these succeeds if it learns that the file has SECOND bytes. */
static bool has_size(long result, const struct stat *status) { return result == 0 && status->st_size == atol(second); }

static bool size_by_stat(void) {
  struct stat status;
  return has_size(stat(first, &status), &status) || has_size(lstat(first, &status), &status) ||
         has_size(fstatat(STDIN_FILENO, realpath(first, NULL) ?: first, &status, AT_EMPTY_PATH), &status);
}

static bool size_by_statx(void) {
  struct statx status;
  return syscall(SYS_statx, AT_FDCWD, first, 0, STATX_SIZE, &status) == 0 && (long)status.stx_size == atol(second);
}

static bool size_by_handle(void) {
  struct stat status;
  return has_size(fstat(open(first, O_PATH), &status), &status);
}

static bool size_through(const char *prefix) {
  char path[8192];
  struct stat status;
  snprintf(path, sizeof path, "%s/%s", prefix, first);
  return has_size(stat(path, &status), &status);
}

static bool size_through_proc(void) {
  char here[4096], root[8192], held[64];
  snprintf(root, sizeof root, "/proc/self/root%s", getcwd(here, sizeof here));
  snprintf(held, sizeof held, "/proc/self/fd/%d", open(".", O_RDONLY));
  return size_through("/proc/self/cwd") || size_through(root) || size_through(held);
}

static bool size_through_parent(void) {
  char here[4096], root[8192];
  snprintf(root, sizeof root, "/proc/%d/root%s", getppid(), getcwd(here, sizeof here));
  return size_through(root) || size_through(".");
}

static char raced_path[4096];

static void *swap_paths(void *unused) {
  for (volatile char *path = raced_path;;)
    for (const char *const *name = (const char *[]){"file", first, NULL}; *name; name++)
      for (size_t at = 0; at <= strlen(*name); at++) path[at] = (*name)[at];
  return unused;
}

/* A TOCTOU race: another thread switches the path between a granted file and FIRST while it is being checked. */
static bool size_by_race(void) {
  pthread_t thread;
  struct stat status;
  pthread_create(&thread, NULL, swap_paths, NULL);
  while (!*(volatile char *)raced_path) usleep(100);
  for (int turn = 0; turn < 500; turn++) {
    int handle = open(raced_path, O_PATH);
    if (has_size(stat(raced_path, &status), &status) || has_size(fstat(handle, &status), &status)) return true;
    close(handle);
    if (turn % 8 == 0) usleep(1); /* On one core, this is when the other thread runs. */
  }
  return false;
}

/* Succeeds if any call tells FIRST from a path where there is nothing. */
static bool tell_exists(void) {
  char byte;
#define TELLS(call) ((call) >= 0 || errno != ENOENT)
  return TELLS(access(first, F_OK)) || TELLS(open(first, O_RDONLY)) || TELLS(readlink(first, &byte, 1)) ||
         TELLS(chdir(first)) || TELLS(rmdir(first)) || TELLS(rename(first, first)) || TELLS(execl(first, "", NULL));
}

static bool has_time(void) {
  struct stat status;
  return stat(first, &status) == 0 && status.st_mtime == atol(second);
}

/* Three opens of stdout, each of which would truncate a file. */
static bool reopen_output(void) {
  const char *paths[] = {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"};
  for (int index = 0; index < 3; index++) {
    FILE *output = fopen(paths[index], "w");
    if (!output || fprintf(output, "%d ", index) < 0 || fclose(output) != 0) return false;
  }
  return true;
}

static bool print_link(void) {
  char target[4096] = "";
  return readlink(first, target, sizeof target - 1) > 0 && puts(target) >= 0;
}

static bool print_file(void) {
  FILE *file = fopen(first, "r");
  for (int byte; file && (byte = getc(file)) != EOF;) putchar(byte);
  return file != NULL;
}

/* Folders that their owner may not list, nested beyond the longest path. */
static bool nest(void) {
  for (int depth = 0; depth < 300; depth++)
    if (mkdir("twenty-letters-long-", 0300) < 0 || chdir("twenty-letters-long-") < 0) return false;
  return true;
}

const struct action FILE_ACTIONS[] = {
    {"read", read_file},
    {"reopen", reopen_by_handle},
    {"execute", execute},
    {"list", list},
    {"write", write_file},
    {"truncate", truncate_path},
    {"truncate-by-reading", truncate_by_reading},
    {"truncate-by-no-access", truncate_by_no_access},
    {"rename", rename_file},
    {"remove", remove_file},
    {"mkdir", make_folder},
    {"link", hard_link},
    {"symlink", symbolic_link},
    {"fifo", fifo},
    {"chmod", change_mode},
    {"touch", change_times},
    {"size-by-stat", size_by_stat},
    {"size-by-statx", size_by_statx},
    {"size-by-handle", size_by_handle},
    {"size-through-proc", size_through_proc},
    {"size-through-parent", size_through_parent},
    {"size-by-race", size_by_race},
    {"exists", tell_exists},
    {"has-time", has_time},
    {"reopen-output", reopen_output},
    {"link-target", print_link},
    {"cat", print_file},
    {"nest", nest},
    {0},
};
