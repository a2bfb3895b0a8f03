/* Puts the sandbox's layers together, and makes the calls that only the supervisor may make. */
#include "supervisor.h"

#ifdef __linux__
#include <linux/capability.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

enum { FIRST_ABI_TO_SCOPE_SIGNALS = 6 };

uint64_t cookie;
static int abi, ruleset = -1;
static bool filter_each_run;

bool enter_namespaces(void) {
  int walls = CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC;
  /* No id is mapped into the user namespace: access to files stays that of the real user. */
  return unshare(walls) == 0 || unshare(walls | CLONE_NEWUSER) == 0;
}

/* Returns the Landlock ABI in use, which is 0 for unconfined runs. */
int confine_supervisor(enum policy policy, int highest_abi, bool in_namespaces) {
  prctl(PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
  if (policy == UNCONFINED) return 0;

  errno = ENOSYS;
  int offered = landlock_abi();
  abi = SMALLER(offered, highest_abi);
  if (abi < 1)
    quit(EXIT_NO_SANDBOX,
         "this kernel has no Landlock: it needs Linux 5.13 or later, "
         "with landlock among its enabled security modules");
  if (access("/proc/thread-self/children", R_OK) < 0)
    quit(EXIT_NO_SANDBOX, "/proc does not list child processes: it needs CONFIG_PROC_CHILDREN");
  if (getrandom(&cookie, sizeof cookie, 0) != sizeof cookie) quit(EXIT_BROKEN, "cannot get random bytes");
  if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) < 0 || !install_policy_filter(policy))
    quit(EXIT_NO_SANDBOX, "this kernel refuses seccomp filters");
  filter_each_run = abi < FIRST_ABI_TO_SCOPE_SIGNALS && !in_namespaces;
  return abi;
}

void set_grants(char **grants) {
  if (abi == 0) return;
  if (ruleset >= 0) close(ruleset);
  ruleset = build_ruleset(abi, grants);
}

pid_t start_child(int (*body)(void *), void *argument) {
  static _Alignas(16) char stack[32768];
  /* The cookie rides in the parent's thread id, which these flags leave unused. */
  return clone(body, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, argument,
               (pid_t *)(uintptr_t)cookie, NULL, NULL);
}

/* With no_new_privs set, exec can't bring them back, even for root. */
static bool drop_capabilities(void) {
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
  return PRIVILEGED(capset, &header, none, 0) == 0;
}

bool confine_run(void) {
  if (PRIVILEGED(setpgid, 0, 0, 0) < 0) return false;
  if (abi > 0 && !(drop_capabilities() && enter_ruleset(ruleset))) return false;
  if (filter_each_run && !install_signal_filter((pid_t)syscall(SYS_getpid))) return false;
  return PRIVILEGED(prctl, PR_SET_PDEATHSIG, SIGKILL, 0) == 0;
}

void unlock_folder(int parent, const char *name) { PRIVILEGED(fchmodat, parent, name, S_IRWXU); }

int open_memory_file(bool sealable) {
  return (int)PRIVILEGED(memfd_create, "stream", MFD_CLOEXEC | (sealable ? MFD_ALLOW_SEALING : 0), 0);
}

void fix_file_size(int file) { PRIVILEGED(fcntl, file, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK); }

#else

bool enter_namespaces(void) { return false; }

int confine_supervisor(enum policy policy, int highest_abi, bool in_namespaces) {
  (void)highest_abi, (void)in_namespaces;
  errno = ENOTSUP;
  if (policy != UNCONFINED) quit(EXIT_NO_SANDBOX, "the sandbox needs Linux");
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

bool confine_run(void) { return setpgid(0, 0) == 0; }

void unlock_folder(int parent, const char *name) { fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW); }

int open_memory_file(bool sealable) {
  (void)sealable;
  return -1;
}

void fix_file_size(int file) { (void)file; }

#endif
