/* Measures and removes folders that runs have written. It never follows a symbolic link. */
#include "supervisor.h"

#include <dirent.h>

enum { MAX_DEPTH = 48, ENTRY_BYTES = 4096 };

static DIR *open_folder(int parent, const char *name) {
  int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW;
  struct stat status;
  if (STAT_AT(parent, name, &status) < 0 || !S_ISDIR(status.st_mode)) return NULL;
  /* A run can make a folder that not even its owner may list. */
  if ((status.st_mode & S_IRWXU) != S_IRWXU) unlock_folder(parent, name);
  int folder = OPEN_AT(parent, name, flags);
  return folder < 0 ? NULL : fdopendir(folder);
}

static const char *next_name(DIR *folder) {
  for (struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  return NULL;
}

static void add_sizes(int parent, const char *name, int depth, uint64_t limit, uint64_t *total) {
  DIR *folder = open_folder(parent, name);
  if (!folder) return;
  if (depth > MAX_DEPTH) *total = limit + 1;
  for (const char *entry; *total <= limit && (entry = next_name(folder));) {
    struct stat status;
    if (STAT_AT(dirfd(folder), entry, &status) < 0) continue;
    /* Empty files count too, or a run could use up the inodes. */
    *total += (uint64_t)MAX(status.st_size, ENTRY_BYTES);
    if (S_ISDIR(status.st_mode)) add_sizes(dirfd(folder), entry, depth + 1, limit, total);
  }
  closedir(folder);
}

/* Stops counting once the total is above `limit`. */
uint64_t measure_folder(const char *path, uint64_t limit) {
  uint64_t total = 0;
  add_sizes(AT_FDCWD, path, 0, limit, &total);
  return total;
}

/* Folders too deep to descend into are moved to the top, for the next pass. Returns whether
 * anything was removed or moved. */
static bool empty_folder(DIR *folder, int top, int depth) {
  static unsigned moved;
  bool progress = false;
  for (const char *entry; (entry = next_name(folder));) {
    DIR *inner = open_folder(dirfd(folder), entry);
    if (inner && depth >= MAX_DEPTH) {
      char name[48];
      snprintf(name, sizeof name, "deep-%d-%u", (int)getpid(), moved++);
      progress |= renameat(dirfd(folder), entry, top, name) == 0;
    } else {
      if (inner) progress |= empty_folder(inner, top, depth + 1);
      progress |= unlinkat(dirfd(folder), entry, inner ? AT_REMOVEDIR : 0) == 0;
    }
    if (inner) closedir(inner);
  }
  return progress;
}

void remove_folder(const char *path) {
  DIR *top = open_folder(AT_FDCWD, path);
  if (!top) return;
  while (empty_folder(top, dirfd(top), 0)) rewinddir(top);
  closedir(top);
  rmdir(path);
}
