/* The broker's answers to system calls that take a path.
 *
 * It always handles opens of /dev/stdout and of /proc. Without namespaces it also emulates the view: a
 * path outside the grants gives ENOENT, and the broker itself makes each call that returns a file's
 * metadata, on the path that it has checked. Runs can't create symbolic links, so a checked path can't be
 * redirected to another file. */
#include "supervisor.h"

#ifdef __linux__
#include <sys/uio.h>

enum { NONE = -1, MIN_PAGE_BYTES = 4096 };
enum action { OPEN, STAT, ACCESS, READ_LINK, CHECK };

/* The indexes of each call's arguments. Its output buffer, or its mode, is the argument after the path. */
static const struct path_call {
  int number;
  enum action action;
  int8_t folder, path, flags;
  bool follows_link;
} PATH_CALLS[] = {
    {SYS_openat, OPEN, 0, 1, 2, true},         {SYS_newfstatat, STAT, 0, 1, 3, true},
    {SYS_faccessat, ACCESS, 0, 1, NONE, true}, {SYS_readlinkat, READ_LINK, 0, 1, NONE, false},
    {SYS_statfs, CHECK, NONE, 0, NONE, true},  {SYS_chdir, CHECK, NONE, 0, NONE, true},
    {SYS_execve, CHECK, NONE, 0, NONE, true},  {SYS_mkdirat, CHECK, 0, 1, NONE, false},
    {SYS_unlinkat, CHECK, 0, 1, NONE, false},  {SYS_renameat, CHECK, 0, 1, NONE, false},
    {SYS_renameat, CHECK, 2, 3, NONE, false},  {SYS_linkat, CHECK, 0, 1, NONE, true},
    {SYS_linkat, CHECK, 2, 3, NONE, false},
#ifdef __x86_64__
    {SYS_open, OPEN, NONE, 0, 1, true},        {SYS_creat, OPEN, NONE, 0, NONE, true},
    {SYS_stat, STAT, NONE, 0, NONE, true},     {SYS_lstat, STAT, NONE, 0, NONE, false},
    {SYS_access, ACCESS, NONE, 0, NONE, true}, {SYS_readlink, READ_LINK, NONE, 0, NONE, false},
    {SYS_mkdir, CHECK, NONE, 0, NONE, false},  {SYS_rmdir, CHECK, NONE, 0, NONE, false},
    {SYS_unlink, CHECK, NONE, 0, NONE, false}, {SYS_rename, CHECK, NONE, 0, NONE, false},
    {SYS_rename, CHECK, NONE, 1, NONE, false}, {SYS_link, CHECK, NONE, 0, NONE, false},
    {SYS_link, CHECK, NONE, 1, NONE, false},
#endif
};

struct lookup {
  const struct call *call;
  bool follows_link;
  char path[PATH_MAX];   /* as resolved so far */
  char target[PATH_MAX]; /* if it ends at a link that is not followed */
};

static bool hides_paths(void) { return broker.brokering == BROKER_ALL_PATHS; }

static int open_memory(const struct call *call, int access) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%u/mem", call->thread);
  return open(host_path(path), access | O_CLOEXEC);
}

static int read_memory(const struct call *call, uint64_t address, void *bytes, size_t length) {
  struct iovec local = {bytes, length};
  struct iovec remote = {(void *)(uintptr_t)address, length};
  if (process_vm_readv((pid_t)call->thread, &local, 1, &remote, 1, 0) >= 0) return 0;
  if (errno == EFAULT || errno == ESRCH) return -errno;
  /* The seccomp profile of Docker 20.10 refuses that call, but not this slower way. */
  int memory = open_memory(call, O_RDONLY);
  if (memory < 0 && hides_paths() && is_call_pending(call))
    die(EXIT_NO_SANDBOX, "this system grants neither namespaces nor ptrace access to a child process");
  if (memory < 0) return -errno;
  bool is_read = pread(memory, bytes, length, (off_t)address) == (ssize_t)length;
  close(memory);
  return is_read ? 0 : -EFAULT;
}

/* Page by page, since the string may end just before one that is not mapped. */
static int read_string(const struct call *call, uint64_t address, char *text) {
  for (size_t used = 0; used < PATH_MAX;) {
    size_t length = MIN(MIN_PAGE_BYTES - (address + used) % MIN_PAGE_BYTES, PATH_MAX - used);
    int error = read_memory(call, address + used, text + used, length);
    if (error < 0 || memchr(text + used, '\0', length)) return error;
    used += length;
  }
  return -ENAMETOOLONG;
}

static int write_result(const struct call *call, uint64_t address, const void *bytes, size_t length) {
  int memory = open_memory(call, O_WRONLY);
  if (memory < 0) return -errno;
  bool written = is_call_pending(call) && pwrite(memory, bytes, length, (off_t)address) == (ssize_t)length;
  close(memory);
  return written ? 0 : -EFAULT;
}

static int read_file_link(const char *path, bool is_last, char *target) {
  struct stat status;
  if (broker.policy != UNCONFINED && visibility_of(path) == INVISIBLE) return -ENOENT;
  /* The last name may be one to create. */
  if (lstat(path, &status) < 0) return is_last && errno == ENOENT ? 0 : -errno;
  if (!S_ISLNK(status.st_mode)) return is_last || S_ISDIR(status.st_mode) ? 0 : -ENOTDIR;
  ssize_t length = readlink(path, target, PATH_MAX - 1);
  return length < 0 ? -errno : (int)length;
}

static int read_visible_link(const char *path, bool is_last, char *target, void *context) {
  struct lookup *lookup = context;
  int length = is_within("/proc", path) ? read_proc_link((pid_t)lookup->call->thread, path, is_last, target)
                                        : read_file_link(path, is_last, target);
  if (length <= 0 || !is_last || lookup->follows_link) return length;
  *(char *)mempcpy(lookup->target, target, (size_t)length) = '\0';
  return 0;
}

static void format_descriptor_path(char *path, const struct call *call, int file) {
  if (file == AT_FDCWD) sprintf(path, "/proc/%u/cwd", call->thread);
  else sprintf(path, "/proc/%u/fd/%d", call->thread, file);
}

static int look_up(struct lookup *lookup, int folder, const char *path) {
  if (*path != '/') {
    char link[64];
    format_descriptor_path(link, lookup->call, folder);
    int length = read_magic_link(link, lookup->path);
    if (length < 0) return length == -ENOENT ? -EBADF : length;
    if (*lookup->path != '/') return -ENOTDIR;
    if (length == 1) *lookup->path = '\0';
  }
  int error = resolve_path(lookup->path, path, read_visible_link, lookup);
  if (error < 0 || broker.policy == UNCONFINED) return error;
  /* A path such as "." has no component to check on the way, so the result is checked too. */
  if (is_within("/proc", lookup->path))
    return MIN(read_proc_link((pid_t)lookup->call->thread, lookup->path, true, (char[PATH_MAX]){0}), 0);
  return visibility_of(lookup->path) == INVISIBLE ? -ENOENT : 0;
}

static int64_t open_for_run(const struct call *call, const char *path, uint64_t flags) {
  int file = open(host_path(path), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | (int)(flags & O_DIRECTORY));
  if (file < 0) return -errno;
  int64_t number = inject_fd(call, file, flags);
  close(file);
  return number;
}

static bool is_output_file(const char *path) {
  struct stat named, output;
  return is_descriptor_link(path) && stat(host_path(path), &named) == 0 && S_ISREG(named.st_mode) &&
         fstat(broker.output, &output) == 0 && named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

static bool opens_for_writing(uint64_t flags) {
  return (flags & (O_WRONLY | O_RDWR)) != 0 && !(flags & O_PATH);
}

static int64_t answer_open(const struct lookup *lookup, int error, uint64_t flags) {
  const char *path = lookup->path;
  bool is_in_proc = is_within("/proc", path);
  /* Reopening stdout would truncate it or overwrite it from the start, so the run gets a duplicate. */
  if (error == 0 && opens_for_writing(flags) && is_output_file(path))
    return inject_fd(lookup->call, broker.output, flags);
  if (broker.policy == UNCONFINED) return LET_KERNEL_DECIDE;
  if (opens_for_writing(flags) && !is_in_proc && !is_within("/dev", path) && !is_granted(path, true))
    broker_stats.write_refused = true;
  if (error == 0 && !opens_for_writing(flags) && is_proc_file(path))
    return open_for_run(lookup->call, path, flags);
  if (!hides_paths()) return LET_KERNEL_DECIDE;
  if (error < 0) return error;
  /* Landlock does not govern O_PATH, and fstat works on the result. The kernel can't pass such a
   * file on, so the run gets one that is open for reading. */
  if (!(flags & O_PATH)) return LET_KERNEL_DECIDE;
  return !is_in_proc && is_granted(path, false) ? open_for_run(lookup->call, path, flags) : -EACCES;
}

static int64_t answer_stat(const struct lookup *lookup, uint64_t address) {
  struct stat status;
  int flags = is_descriptor_link(lookup->path) && lookup->follows_link ? 0 : AT_SYMLINK_NOFOLLOW;
  if (fstatat(AT_FDCWD, host_path(lookup->path), &status, flags) < 0) return -errno;
  if (!is_within("/proc", lookup->path) && visibility_of(lookup->path) != VISIBLE)
    status = (struct stat){.st_dev = status.st_dev,
                           .st_ino = status.st_ino,
                           .st_mode = status.st_mode,
                           .st_uid = status.st_uid,
                           .st_gid = status.st_gid,
                           .st_nlink = 1,
                           .st_blksize = status.st_blksize};
  return write_result(lookup->call, address, &status, sizeof status);
}

static int64_t answer_read_link(struct lookup *lookup, uint64_t address, int buffer_size) {
  int error = is_descriptor_link(lookup->path) ? read_magic_link(lookup->path, lookup->target) : 0;
  if (error < 0) return error;
  if (*lookup->target == '\0' || buffer_size <= 0)
    return access(host_path(lookup->path), F_OK) < 0 ? -errno : -EINVAL;
  size_t length = MIN(strlen(lookup->target), (size_t)buffer_size);
  error = write_result(lookup->call, address, lookup->target, length);
  return error < 0 ? error : (int64_t)length;
}

static int64_t answer_row(const struct call *call, const struct path_call *row) {
  const __u64 *arguments = call->data.args;
  uint64_t flags = row->flags != NONE ? arguments[row->flags] : row->action == OPEN ? O_WRONLY : 0;
  int folder = row->folder == NONE ? AT_FDCWD : (int)arguments[row->folder];
  char path[PATH_MAX];
  int error = read_string(call, arguments[row->path], path);
  if (error < 0) return hides_paths() ? error : LET_KERNEL_DECIDE;
  if (!hides_paths() && !opens_for_writing(flags) && !is_within("/proc", path)) return LET_KERNEL_DECIDE;
  /* A folder that is about to be made may be named with a slash at its end. */
  for (size_t end = strlen(path); row->action == CHECK && end > 1 && path[end - 1] == '/';)
    path[--end] = '\0';

  struct lookup lookup;
  lookup.call = call;
  lookup.follows_link =
      row->follows_link && !(flags & (row->action == OPEN ? O_NOFOLLOW : AT_SYMLINK_NOFOLLOW));
  *lookup.path = *lookup.target = '\0';
  bool names_folder_itself = *path == '\0' && row->action == STAT && (flags & AT_EMPTY_PATH);
  if (names_folder_itself && folder != AT_FDCWD) {
    /* This is how some C libraries implement fstat. */
    format_descriptor_path(lookup.path, call, folder);
    lookup.follows_link = true;
    int64_t result = folder < 0 ? -EBADF : answer_stat(&lookup, arguments[row->path + 1]);
    return result == -ENOENT ? -EBADF : result;
  }
  error = *path || names_folder_itself ? look_up(&lookup, folder, path) : -ENOENT;
  if (row->action == OPEN) return answer_open(&lookup, error, flags);
  if (error < 0) return error;
  uint64_t next = arguments[row->path + 1];
  switch (row->action) {
    case STAT:
      return answer_stat(&lookup, next);
    case ACCESS:
      return access(host_path(lookup.path), (int)next) < 0 ? -errno : 0;
    case READ_LINK:
      return answer_read_link(&lookup, next, (int)arguments[row->path + 2]);
    default:
      return LET_KERNEL_DECIDE;
  }
}

int64_t answer_path_call(const struct call *call) {
  int64_t result = -ENOSYS;
  for (const struct path_call *row = PATH_CALLS; row < PATH_CALLS + ARRAY_SIZE(PATH_CALLS); row++) {
    if (row->number != call->data.nr) continue;
    if ((result = answer_row(call, row)) != LET_KERNEL_DECIDE) break;
  }
  return result;
}

#endif
