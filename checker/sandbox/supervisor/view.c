/* Builds and caches views. A view is a root folder that holds only a run's granted files, each at its
 * usual path: a tmpfs with bind mounts in it.
 *
 * The supervisor builds views in its own mount namespace and keeps the usual root; a run enters one by
 * chroot, and then drops the capability that could take it out again. Mounting costs more than a tiny run,
 * so the most recently used views are kept for programs that alternate. */
#include "supervisor.h"

#ifdef __linux__
#include <sys/mount.h>

static struct view {
  struct entries layout; /* empty while nothing is mounted */
  uint64_t last_used;
} views[8];

static char folder[PATH_MAX - 16];
static char root[PATH_MAX];

const char *view_root(void) { return root; }

static bool mount_tmpfs(const char *path) {
  return PRIVILEGED(mount, "tmpfs", path, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755,size=1m") == 0;
}

static bool bind_mount(const char *source, const char *path) {
  return PRIVILEGED(mount, source, path, NULL, MS_BIND | MS_REC, NULL) == 0;
}

static bool make_folder(const char *path) {
  return PRIVILEGED(mkdirat, AT_FDCWD, path, 0755) == 0 || errno == EEXIST;
}

static void format_root_path(char *path, const struct view *view) {
  snprintf(path, PATH_MAX, "%s/views/%c", folder, (char)('0' + (view - views)));
}

/* "proc" and "views" are mounted in the supervisor's own folder. */
bool set_up_views(void) {
  /* Nothing that is mounted here may show outside the namespace. */
  bool ready = mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) == 0 && getcwd(folder, sizeof folder) &&
               make_folder("proc") && make_folder("views") &&
               mount("proc", "proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, "hidepid=ptraceable") == 0 &&
               mount_tmpfs("views") && mount(NULL, "views", NULL, MS_UNBINDABLE, NULL) == 0 &&
               chroot("/") == 0;
  format_root_path(root, views);
  return ready;
}

static bool make_parents(char *path) {
  for (char *slash = path + strlen(root) + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
    *slash = '\0';
    if (!make_folder(path)) return false;
  }
  return true;
}

/* The layout omits whatever a bind mount already shows, so this creates files only in a tmpfs. */
static bool add_to_view(const struct entry *entry, const char *source) {
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s%s", root, entry->path);
  if (entry->kind == MASKED) return entry->is_folder ? mount_tmpfs(path) : bind_mount("/dev/null", path);
  if (!make_parents(path)) return false;
  if (entry->kind == LINK) return PRIVILEGED(symlinkat, entry->target, AT_FDCWD, path) == 0;
  bool made = entry->is_folder ? make_folder(path) : PRIVILEGED(mknodat, AT_FDCWD, path, S_IFREG | 0600) == 0;
  return made && bind_mount(source, path);
}

static void build_view(struct view *view, const struct entries *layout) {
  const struct entry proc = {.kind = SHOWN, .path = "/proc", .is_folder = true};
  if (!make_folder(root) || !mount_tmpfs(root) || !add_to_view(&proc, "proc"))
    die(EXIT_INTERNAL_ERROR, "cannot mount a run's root folder");
  for (size_t index = 0; index < layout->count; index++) {
    const struct entry *entry = &layout->items[index];
    if (!add_to_view(entry, entry->path)) die(EXIT_INTERNAL_ERROR, entry->path);
    append_entry(&view->layout, *entry);
  }
}

static void remove_view(struct view *view) {
  if (view->layout.count == 0) return;
  char path[PATH_MAX];
  format_root_path(path, view);
  if (PRIVILEGED(umount2, path, MNT_DETACH) < 0)
    die(EXIT_INTERNAL_ERROR, "cannot unmount a run's root folder");
  clear_entries(&view->layout);
  view->last_used = 0;
}

/* A mount keeps a deleted file's space in use. */
static bool holds_deleted_file(const struct view *view) {
  struct stat status;
  for (size_t index = 0; index < view->layout.count; index++) {
    const struct entry *entry = &view->layout.items[index];
    if (entry->kind == SHOWN && STAT_AT(AT_FDCWD, entry->path, &status) < 0) return true;
  }
  return false;
}

/* A mount also keeps its inode's number in use, so the same number means the same file. */
static bool is_same_layout(const struct entries *one, const struct entries *other) {
  if (one->count != other->count) return false;
  for (size_t index = 0; index < one->count; index++) {
    const struct entry *a = &one->items[index];
    const struct entry *b = &other->items[index];
    if (a->kind != b->kind || a->inode != b->inode || a->device != b->device ||
        strcmp(a->path, b->path) != 0 || strcmp(a->target, b->target) != 0)
      return false;
  }
  return true;
}

/* Deleting a hidden folder unmounts its mask, and a new folder can take its name and its inode. */
static bool has_lost_mask(const struct view *view) {
  for (size_t index = 0; index < view->layout.count; index++) {
    const struct entry *entry = &view->layout.items[index];
    if (entry->kind != MASKED) continue;
    char path[2 * PATH_MAX];
    struct stat status;
    format_root_path(path, view);
    if (STAT_AT(AT_FDCWD, strcat(path, entry->path), &status) < 0 || status.st_dev == entry->device)
      return true;
  }
  return false;
}

static struct view *evict_view(void) {
  struct view *oldest = views;
  for (struct view *view = views; view < views + ARRAY_SIZE(views); view++) {
    if (holds_deleted_file(view)) remove_view(view);
    if (view->last_used < oldest->last_used) oldest = view;
  }
  remove_view(oldest);
  return oldest;
}

void select_view(const struct entries *layout) {
  static uint64_t uses;
  if (!*root) return;
  struct view *view = views;
  while (view < views + ARRAY_SIZE(views) && !is_same_layout(&view->layout, layout)) view++;
  if (view < views + ARRAY_SIZE(views) && has_lost_mask(view)) remove_view(view);
  bool is_built = view < views + ARRAY_SIZE(views) && view->layout.count > 0;
  if (!is_built) view = evict_view();
  lock_broker();
  format_root_path(root, view);
  unlock_broker();
  if (!is_built) build_view(view, layout);
  view->last_used = ++uses;
}

#endif
