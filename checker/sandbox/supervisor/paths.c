/* Resolves a path one component at a time, as the kernel does, so that each step can be checked. */
#include "supervisor.h"

#ifdef __linux__

enum { MAX_LINKS = 40 };

bool is_within(const char *folder, const char *path) {
  size_t length = strlen(folder);
  return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static void go_up(char *resolved) {
  char *slash = strrchr(resolved, '/');
  if (slash) *slash = '\0';
}

/* `resolved` has room for PATH_MAX bytes. It starts as the folder for a relative path, and ends as a
 * path without links; the root is "". `read_link` is called at each step, and returns the length of
 * a target to follow, 0 to go on, or a negated errno to stop. Returns 0 or a negated errno. */
int resolve_path(char *resolved, const char *path, link_reader *read_link, void *context) {
  char pending[PATH_MAX], target[PATH_MAX];
  if (strlen(path) >= sizeof pending) return -ENAMETOOLONG;
  char *rest = strcpy(pending, path);
  if (*rest == '/') *resolved = '\0';
  for (int links = 0; *(rest += strspn(rest, "/"));) {
    const char *name = rest;
    size_t length = strcspn(rest, "/");
    size_t used = strlen(resolved);
    rest += length;
    if (length <= 2 && strncmp(name, "..", length) == 0) {
      if (length == 2) go_up(resolved);
      continue;
    }
    if (used + 1 + length >= PATH_MAX) return -ENAMETOOLONG;
    resolved[used] = '/';
    *(char *)mempcpy(resolved + used + 1, name, length) = '\0';

    int found = read_link(resolved, *rest == '\0', target, context);
    if (found < 0) return found;
    if (found == 0) continue;
    if (++links > MAX_LINKS) return -ELOOP;
    if ((size_t)found + strlen(rest) >= sizeof target) return -ENAMETOOLONG;
    strcpy(target + found, rest);
    rest = strcpy(pending, target);
    resolved[*rest == '/' ? 0 : used] = '\0';
  }
  return 0;
}

#endif
