/* Applies the sandbox's layers to the supervisor and to each run, and wraps the system calls that need the
 * seccomp cookie. Outside Linux these functions confine nothing. */
#include "supervisor.h"

#ifdef __linux__
#include <linux/capability.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

enum { FIRST_ABI_TO_SCOPE_SIGNALS = 6 };

uint64_t cookie;
static int abi;
static int ruleset = -1;
static bool needs_signal_filter;

static bool write_proc_file(const char *path, const char *text) {
  int file = open(path, O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  bool written = write(file, text, strlen(text)) > 0;
  close(file);
  return written;
}

/* Each id is mapped to itself, so access to files stays that of the real user. */
static bool map_own_ids(uid_t user, gid_t group) {
  char users[32], groups[32];
  snprintf(users, sizeof users, "%u %u 1", user, user);
  snprintf(groups, sizeof groups, "%u %u 1", group, group);
  return write_proc_file("/proc/self/uid_map", users) && write_proc_file("/proc/self/setgroups", "deny") &&
         write_proc_file("/proc/self/gid_map", groups);
}

/* Like fork, into new namespaces. If any can't be set up, it fails or the child exits with
 * EXIT_NO_NAMESPACES. */
pid_t fork_into_namespaces(void) {
  long flags = CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWNS | SIGCHLD;
  uid_t user = geteuid();
  gid_t group = getegid();
  pid_t child = (pid_t)syscall(SYS_clone, flags, 0L, 0L, 0L, 0L);
  bool has_user_namespace = child < 0;
  if (has_user_namespace) child = (pid_t)syscall(SYS_clone, flags | CLONE_NEWUSER, 0L, 0L, 0L, 0L);
  if (child != 0) return child;
  if ((has_user_namespace && !map_own_ids(user, group)) || !set_up_views()) _exit(EXIT_NO_NAMESPACES);
  return 0;
}

static void require_kernel_features(void) {
  errno = ENOSYS;
  if (abi < 1)
    die(EXIT_NO_SANDBOX,
        "this kernel has no Landlock: it needs Linux 5.13 or later, "
        "with landlock among its enabled security modules");
  if (access("/proc/thread-self/children", R_OK) < 0)
    die(EXIT_NO_SANDBOX, "/proc does not list child processes: it needs CONFIG_PROC_CHILDREN");
  char self[16] = "";
  errno = ESRCH;
  if (readlink(host_path("/proc/self"), self, sizeof self - 1) < 0 || atoi(self) != getpid())
    die(EXIT_NO_SANDBOX, "/proc belongs to another PID namespace");
}

/* Returns the Landlock ABI in use, which is 0 for unconfined runs. */
int confine_supervisor(enum policy policy, int highest_abi, bool in_namespaces) {
  prctl(PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
  /* Runs inherit this. With huge pages, touching one byte of a sparse array could cost 2 MiB. */
  prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
  if (getrandom(&cookie, sizeof cookie, 0) != sizeof cookie)
    die(EXIT_INTERNAL_ERROR, "cannot get random bytes");
  bool may_filter = prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0;
  if (policy == UNCONFINED) {
    if (may_filter) start_broker(policy, BROKER_OPENS);
    return 0;
  }

  int offered = landlock_abi();
  abi = MIN(offered, highest_abi);
  require_kernel_features();
  /* A process can have one seccomp listener, and a container's runtime may hold it. The view hides
   * files without the broker's help; where there is no view, nothing else does. */
  bool is_filtered = may_filter && (start_broker(policy, in_namespaces ? BROKER_OPENS : BROKER_ALL_PATHS) ||
                                    (in_namespaces && install_policy_filter(policy, BROKER_NOTHING) == 0));
  if (!is_filtered)
    die(EXIT_NO_SANDBOX, errno == EBUSY ? "this container grants neither namespaces nor a seccomp listener"
                                        : "this kernel refuses seccomp filters");
  needs_signal_filter = abi < FIRST_ABI_TO_SCOPE_SIGNALS && !in_namespaces;
  return abi;
}

void set_grants(char **grants) {
  if (abi == 0) return;
  if (ruleset >= 0) close(ruleset);
  ruleset = create_ruleset(abi);
  load_grants(grants, ruleset);
  select_view(current_layout());
}

pid_t start_child(int (*body)(void *), void *argument) {
  static _Alignas(16) char stack[32768];
  /* The cookie is passed as the parent_tid argument, which these flags leave unused. musl forwards that
   * argument only with CLONE_CHILD_SETTID, which does nothing when child_tid is NULL. */
  return clone(body, stack + sizeof stack, CLONE_VM | CLONE_VFORK | CLONE_CHILD_SETTID | SIGCHLD, argument,
               (pid_t *)(uintptr_t)cookie, NULL, NULL);
}

/* With no_new_privs set, exec can't restore capabilities, even for root. */
static bool drop_capabilities(void) {
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
  return PRIVILEGED(capset, &header, none, 0) == 0;
}

bool confine_run(const char *folder) {
  if (*view_root() && PRIVILEGED(chroot, view_root()) < 0) return false;
  if (PRIVILEGED(chdir, folder) < 0 || PRIVILEGED(setpgid, 0, 0) < 0) return false;
  if (abi > 0 && !(drop_capabilities() && enter_ruleset(ruleset))) return false;
  if (needs_signal_filter && !install_signal_filter((pid_t)syscall(SYS_getpid))) return false;
  return PRIVILEGED(prctl, PR_SET_PDEATHSIG, SIGKILL, 0) == 0;
}

void execute(char **arguments, char **environment) {
  PRIVILEGED(execve, arguments[0], arguments, environment);
}

void unlock_folder(int parent, const char *name) { PRIVILEGED(fchmodat, parent, name, S_IRWXU); }

int open_memory_file(bool sealable) {
  return (int)PRIVILEGED(memfd_create, "stream", MFD_CLOEXEC | (sealable ? MFD_ALLOW_SEALING : 0), 0);
}

void seal_file_size(int file) { PRIVILEGED(fcntl, file, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK); }

#else

pid_t fork_into_namespaces(void) { return -1; }

int confine_supervisor(enum policy policy, int highest_abi, bool in_namespaces) {
  (void)highest_abi, (void)in_namespaces;
  errno = ENOTSUP;
  if (policy != UNCONFINED) die(EXIT_NO_SANDBOX, "the sandbox needs Linux");
  return 0;
}

void set_grants(char **grants) { (void)grants; }

pid_t start_child(int (*body)(void *), void *argument) {
  pid_t child = fork();
  if (child == 0) body(argument);
  /* Set from both sides, so the group exists whichever runs first. */
  if (child > 0) setpgid(child, child);
  return child;
}

bool confine_run(const char *folder) { return chdir(folder) == 0 && setpgid(0, 0) == 0; }

void execute(char **arguments, char **environment) { execve(arguments[0], arguments, environment); }

void unlock_folder(int parent, const char *name) { fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW); }

int open_memory_file(bool sealable) {
  (void)sealable;
  return -1;
}

void seal_file_size(int file) { (void)file; }

#endif
