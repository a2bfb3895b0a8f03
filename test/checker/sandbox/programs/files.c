#include "probe.h"

#include <dirent.h>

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

/* A tool is told that these worked, so they look at the result. */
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
    {"nest", nest},
    {0},
};
