/* Generates and installs the seccomp BPF filters. The policy's filter is installed once, in the
 * supervisor, and every run inherits it: installing one for each run would cost more than the run. */
#include "supervisor.h"

#ifdef __linux__
#include <linux/audit.h>
#include <linux/filter.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "syscalls.h"

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#error "Grundy's sandbox supports x86-64 and arm64"
#endif

#define ALLOW SECCOMP_RET_ALLOW
#define ASK_BROKER 0x7fc00000u /* SECCOMP_RET_USER_NOTIF */
#define FAKE_SUCCESS FAIL(0)
#define FAIL(number) (SECCOMP_RET_ERRNO | (number))
#define LIST(array) array, ARRAY_SIZE(array)
#define VALUES(...) LIST(((const uint32_t[]){__VA_ARGS__}))
#define ARGUMENT(index) (offsetof(struct seccomp_data, args) + 8 * (index))
#define ALL_BITS UINT32_MAX
#define NEW_NAMESPACES 0x7e020000u

enum { SPECULATE = 1 << 2, NEW_LISTENER = 1 << 3, WAIT_KILLABLY = 1 << 5 /* Linux 5.19 */ };

static struct sock_filter program[512];
static unsigned short length;
static bool has_overflowed;

static void emit(uint16_t code, uint32_t value, size_t if_true, size_t if_false) {
  if (length == ARRAY_SIZE(program) || if_true > UINT8_MAX || if_false > UINT8_MAX) has_overflowed = true;
  else program[length++] = (struct sock_filter){code, (uint8_t)if_true, (uint8_t)if_false, value};
}

static void emit_load(size_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0); }
static void emit_return(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }
static void skip_unless(uint32_t value, size_t instructions) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, value, 0, instructions);
}

/* Returns `action` from the filter if the loaded value is one of `values`. */
static void emit_return_if_any(const uint32_t *values, size_t count, uint32_t action) {
  for (size_t index = 0; index < count; index++)
    emit(BPF_JMP | BPF_JEQ | BPF_K, values[index], count - 1 - index, index == count - 1);
  emit_return(action);
}

static void on_calls(const uint32_t *calls, size_t count, uint32_t action) {
  emit_load(offsetof(struct seccomp_data, nr));
  emit_return_if_any(calls, count, action);
}

/* Returns `action` from the filter if the call's argument, under the mask, is one of `values`. Only the
 * low 32 bits are read, as the kernel does for all the arguments used here. */
static void on_argument(uint32_t call, int index, uint32_t mask, const uint32_t *values, size_t count,
                        uint32_t action) {
  emit_load(offsetof(struct seccomp_data, nr));
  skip_unless(call, count + 3);
  emit_load(ARGUMENT(index));
  emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
  emit_return_if_any(values, count, action);
}

static void allow_cookie_in(int index) {
  emit_load(ARGUMENT(index));
  skip_unless((uint32_t)cookie, 3);
  emit_load(ARGUMENT(index) + 4);
  skip_unless((uint32_t)(cookie >> 32), 1);
  emit_return(ALLOW);
}

static void allow_privileged_calls(void) {
  allow_cookie_in(5);
  emit_load(offsetof(struct seccomp_data, nr));
  skip_unless(SYS_clone, 5);
  allow_cookie_in(2);
}

/* Before ABI 3 Landlock misses truncation by an open that does not ask to write, and it never
 * sees an open that asks for neither reading nor writing. */
static void filter_open(uint32_t call, int flags, enum policy policy, uint32_t action) {
  if (policy == UNCONFINED) on_argument(call, flags, 3, VALUES(O_RDONLY), ALLOW);
  else on_argument(call, flags, 3 | O_TRUNC, VALUES(O_RDONLY | O_TRUNC, 3, 3 | O_TRUNC), FAIL(EACCES));
  on_calls(VALUES(call), action);
}

static void filter_opens(enum policy policy, uint32_t action) {
  filter_open(SYS_openat, 2, policy, action);
#ifdef __x86_64__
  filter_open(SYS_open, 1, policy, action);
  on_calls(VALUES(SYS_creat), action);
#endif
}

static void allow_for_tools(uint32_t on_path) {
  on_calls(LIST(ALLOWED_FOR_TOOLS), ALLOW);
  on_calls(LIST(HARD_LINK_SYSCALLS), on_path);
  on_argument(SYS_clone, 0, NEW_NAMESPACES | CLONE_PARENT, VALUES(0), ALLOW);
  on_argument(SYS_socketpair, 0, ALL_BITS, VALUES(AF_UNIX), ALLOW);
  /* A datagram could be addressed to any socket, so sendto is allowed only with no address. */
  on_argument(SYS_sendto, 5, ALL_BITS, VALUES(0), ALLOW);
  on_argument(SYS_fcntl, 1, ALL_BITS, VALUES(F_SETLK, F_SETLKW), ALLOW);
}

/* install_fork_filter takes all of these away again. */
static void allow_for_templates(void) {
  on_calls(VALUES(SYS_recvmsg, SYS_seccomp, SYS_setpgid), ALLOW);
  on_argument(SYS_clone, 0, ALL_BITS, VALUES(CLONE_PARENT | SIGCHLD), ALLOW);
  on_argument(SYS_prctl, 0, ALL_BITS, VALUES(PR_SET_PDEATHSIG), ALLOW);
}

static void filter_arguments(void) {
  /* Any mapping that is not both shared and anonymous: see shared-memory.c. */
  on_argument(SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, VALUES(0, MAP_SHARED, MAP_ANONYMOUS), ALLOW);
  on_argument(SYS_clone, 0, NEW_NAMESPACES | CLONE_THREAD, VALUES(CLONE_THREAD), ALLOW);
  on_argument(SYS_prlimit64, 0, ALL_BITS, VALUES(0), ALLOW);
  on_argument(SYS_prctl, 0, ALL_BITS, VALUES(PR_SET_NAME, PR_GET_NAME), ALLOW);
  /* Not F_SETOWN, which sends signals, nor leases and locks, which stall other processes. Locking pretends
   * to succeed: a submission is one process, so its locks would never conflict. */
  on_argument(SYS_fcntl, 1, ALL_BITS,
              VALUES(F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK), ALLOW);
  on_argument(SYS_fcntl, 1, ALL_BITS, VALUES(F_SETLK, F_SETLKW), FAKE_SUCCESS);
  on_argument(SYS_ioctl, 1, ALL_BITS, VALUES(FIONREAD, FIONBIO, FIOCLEX, FIONCLEX), ALLOW);
  on_calls(VALUES(SYS_ioctl), FAIL(ENOTTY));
  on_calls(VALUES(SYS_mmap, SYS_clone, SYS_prlimit64, SYS_prctl, SYS_fcntl), FAIL(EPERM));
}

static int install_filter(long flags) {
  struct sock_fprog filter = {length, program};
  errno = E2BIG;
  /* Without SPECULATE, kernels before 5.16 slow the run down with a speculation barrier. */
  return has_overflowed ? -1 : (int)PRIVILEGED(seccomp, SECCOMP_SET_MODE_FILTER, SPECULATE | flags, &filter);
}

static void filter_confined(enum policy policy, enum brokering brokering) {
  uint32_t on_path = brokering == BROKER_ALL_PATHS ? ASK_BROKER : ALLOW;
  /* First, so that the kernel caches these answers and does not run the filter for them. */
  on_calls(LIST(ALWAYS_ALLOWED), ALLOW);
  if (on_path == ALLOW) on_calls(LIST(PATH_SYSCALLS), ALLOW);
  /* The broker does not answer statx, and its callers fall back to stat. */
  if (on_path == ALLOW) on_calls(VALUES(SYS_statx), ALLOW);
  allow_privileged_calls();
  if (on_path == ASK_BROKER) on_calls(LIST(PATH_SYSCALLS), ASK_BROKER);
  filter_opens(policy, brokering == BROKER_NOTHING ? ALLOW : ASK_BROKER);
  if (brokering != BROKER_NOTHING)
    on_argument(SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, VALUES(MAP_SHARED | MAP_ANONYMOUS), ASK_BROKER);

  if (policy == TOOL) allow_for_tools(on_path);
  if (policy == FORKING) allow_for_templates();
  filter_arguments();
  on_calls(LIST(FAKED_SYSCALLS), FAKE_SUCCESS);
  on_calls(LIST(UNSUPPORTED), FAIL(EOPNOTSUPP));
  on_calls(LIST(FORBIDDEN), FAIL(EPERM));
  emit_return(FAIL(ENOSYS));
}

/* An unconfined run has a filter only so that the broker sees it open /dev/stdout. */
static void filter_unconfined(void) {
  allow_privileged_calls();
  filter_opens(UNCONFINED, ASK_BROKER);
  emit_return(ALLOW);
}

int install_policy_filter(enum policy policy, enum brokering brokering) {
  length = 0;
  emit_load(offsetof(struct seccomp_data, arch));
  emit(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCH, 1, 0);
  emit_return(policy == UNCONFINED ? ALLOW : SECCOMP_RET_KILL_PROCESS);
  if (policy == UNCONFINED) filter_unconfined();
  else filter_confined(policy, brokering);
  if (brokering == BROKER_NOTHING) return install_filter(0);
  int listener = install_filter(NEW_LISTENER | WAIT_KILLABLY);
  return listener < 0 && errno == EINVAL ? install_filter(NEW_LISTENER) : listener;
}

/* A run may signal itself and its own group. */
static bool install_with_signal_rules(pid_t self) {
  on_argument(SYS_kill, 0, ALL_BITS, VALUES(0, (uint32_t)self, (uint32_t)-self), ALLOW);
  on_argument(SYS_tkill, 0, ALL_BITS, VALUES((uint32_t)self), ALLOW);
  on_argument(SYS_tgkill, 0, ALL_BITS, VALUES((uint32_t)self), ALLOW);
  on_calls(VALUES(SYS_kill, SYS_tkill, SYS_tgkill), FAIL(EPERM));
  emit_return(ALLOW);
  return install_filter(0) == 0;
}

/* For when neither Landlock nor a PID namespace confines signals. */
bool install_signal_filter(pid_t self) {
  length = 0;
  return install_with_signal_rules(self);
}

/* Leaves a fork with a submission's rights, and no way to signal its template. */
bool install_fork_filter(pid_t self) {
  length = 0;
  on_calls(VALUES(SYS_recvmsg, SYS_seccomp, SYS_setpgid), FAIL(EPERM));
  on_argument(SYS_clone, 0, CLONE_THREAD, VALUES(0), FAIL(EPERM));
  on_argument(SYS_prctl, 0, ALL_BITS, VALUES(PR_SET_PDEATHSIG), FAIL(EPERM));
  return install_with_signal_rules(self);
}

#endif
