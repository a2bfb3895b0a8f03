/* Turns a run's grants into Landlock rules, and into the layout of the files that it can see.
 *
 * Each grant is a letter and an absolute path:
 *   r, w  readable, or writable too
 *   v     visible, with all below it, but not readable
 *   h     hidden, though it lies in a visible folder
 *   l     only the symbolic links on the way to it are visible
 *
 * The layout is sorted, so a folder comes before what is in it, and the last entry that holds a path
 * decides. view.c builds it from mounts; without namespaces, the broker consults it. */
#include "supervisor.h"

#ifdef __linux__

#ifndef SYS_openat2
#define SYS_openat2 437
#endif

enum { RESOLVE_WITHOUT_LINKS = 4 };

static const char *const STREAM_LINKS[][2] = {{"/dev/fd", "/proc/self/fd"},
                                              {"/dev/stdin", "/proc/self/fd/0"},
                                              {"/dev/stdout", "/proc/self/fd/1"},
                                              {"/dev/stderr", "/proc/self/fd/2"}};

static struct entries granted, layout;

static char *xstrdup(const char *text) {
  char *copy = strdup(text ? text : "");
  if (!copy) die(EXIT_INTERNAL_ERROR, "out of memory");
  return copy;
}

/* Copies the entry's strings. */
void append_entry(struct entries *entries, struct entry entry) {
  enum { STEP = 64 };
  if (entries->count % STEP == 0)
    entries->items = realloc(entries->items, (entries->count + STEP) * sizeof entry);
  if (!entries->items) die(EXIT_INTERNAL_ERROR, "out of memory");
  entry.path = xstrdup(entry.path);
  entry.target = xstrdup(entry.target);
  entries->items[entries->count++] = entry;
}

void clear_entries(struct entries *entries) {
  for (size_t index = 0; index < entries->count; index++) {
    free(entries->items[index].path);
    free(entries->items[index].target);
  }
  free(entries->items);
  *entries = (struct entries){0};
}

static void append_link(struct entries *entries, const char *path, const char *target) {
  append_entry(entries, (struct entry){.kind = LINK, .path = (char *)path, .target = (char *)target});
}

static int record_link(const char *path, bool is_last, char *target, void *entries) {
  (void)is_last;
  int length = (int)PRIVILEGED(readlinkat, AT_FDCWD, path, target, PATH_MAX - 1);
  if (length < 0) return errno == EINVAL ? 0 : -errno;
  target[length] = '\0';
  append_link(entries, path, target);
  return length;
}

/* Opens the path with O_PATH, and records the links on the way. Most paths have none, which a single
 * openat2 call can confirm. */
static int open_resolved(const char *path, char *resolved, struct entries *entries) {
  const uint64_t how[] = {O_PATH | O_CLOEXEC, 0, RESOLVE_WITHOUT_LINKS};
  size_t length = strlen(path);
  if (length == 0 || length >= PATH_MAX) return -1;
  bool is_normal =
      !strstr(path, "/./") && !strstr(path, "/../") && !strstr(path, "//") && !strchr("/.", path[length - 1]);
  int file = is_normal ? (int)PRIVILEGED(openat2, AT_FDCWD, path, how, sizeof how) : -1;
  strcpy(resolved, path);
  if (file >= 0 || resolve_path(resolved, path, record_link, entries) < 0) return file;
  return OPEN_AT(AT_FDCWD, *resolved ? resolved : "/", O_PATH);
}

static void add_grant(struct entries *entries, char letter, const char *path, int ruleset) {
  char resolved[PATH_MAX];
  int file = *path == '/' ? open_resolved(path, resolved, entries) : -1;
  if (file < 0) return; /* What can't be reached needs no rule. */
  struct stat status;
  if (STAT_FILE(file, &status) < 0) die(EXIT_INTERNAL_ERROR, path);
  struct entry entry = {.kind = letter == 'h' ? MASKED : SHOWN,
                        .path = resolved,
                        .access = letter == 'r' || letter == 'w' ? letter : 0,
                        .is_folder = S_ISDIR(status.st_mode),
                        .device = status.st_dev,
                        .inode = status.st_ino};
  if (entry.access) allow_access(ruleset, file, entry.is_folder, entry.access);
  close(file);
  /* An interactive run's pipes are reached as /dev/stdin and /dev/stdout, not by their names. */
  if (letter != 'l' && !S_ISFIFO(status.st_mode)) append_entry(entries, entry);
}

static int compare_entries(const void *first, const void *second) {
  const struct entry *one = first;
  const struct entry *other = second;
  int order = strcmp(one->path, other->path);
  return order != 0 ? order : (int)other->kind - (int)one->kind;
}

static bool is_shown(const struct entries *entries, const char *path) {
  for (size_t index = entries->count; index-- > 0;)
    if (is_within(entries->items[index].path, path)) return entries->items[index].kind == SHOWN;
  return false;
}

/* Keeps only the entries that change what is visible. */
static struct entries compute_layout(const struct entries *sorted) {
  struct entries kept = {0};
  for (size_t index = 0; index < sorted->count; index++) {
    const struct entry *entry = &sorted->items[index];
    bool is_repeated = index > 0 && compare_entries(entry - 1, entry) == 0;
    /* Access to /proc goes through the broker. */
    if (!is_repeated && !is_within("/proc", entry->path) &&
        is_shown(&kept, entry->path) == (entry->kind == MASKED))
      append_entry(&kept, *entry);
  }
  return kept;
}

void load_grants(char **grants, int ruleset) {
  struct entries entries = {0};
  for (size_t index = 0; index < ARRAY_SIZE(STREAM_LINKS); index++)
    append_link(&entries, STREAM_LINKS[index][0], STREAM_LINKS[index][1]);
  for (; *grants; grants++) add_grant(&entries, **grants, *grants + 1, ruleset);
  qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
  lock_broker();
  clear_entries(&granted);
  clear_entries(&layout);
  granted = entries;
  layout = compute_layout(&entries);
  unlock_broker();
}

const struct entries *current_layout(void) { return &layout; }

/* NAME_ONLY is for links and for ancestors of visible files: a run can learn only that they exist. */
enum visibility visibility_of(const char *path) {
  if (is_shown(&layout, path)) return VISIBLE;
  for (size_t index = 0; index < layout.count; index++)
    if (is_within(path, layout.items[index].path)) return NAME_ONLY;
  return INVISIBLE;
}

bool is_granted(const char *path, bool for_writing) {
  for (size_t index = 0; index < granted.count; index++) {
    const struct entry *entry = &granted.items[index];
    if ((for_writing ? entry->access == 'w' : entry->access != 0) && is_within(entry->path, path))
      return true;
  }
  return false;
}

#endif
