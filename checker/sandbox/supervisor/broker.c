/* The broker is a thread of the supervisor that answers some of a run's system calls, which the filter
 * passes to it by seccomp user notification. It starts before the filter is installed, so its own
 * calls are not filtered.
 *
 * A run can rewrite a path after the broker has read it. So the broker either makes the call itself
 * and returns the result, or leaves it to the kernel, where Landlock still decides. */
#include "supervisor.h"

struct broker_stats broker_stats;

#ifdef __linux__
#include <pthread.h>
#include <sys/ioctl.h>

/* Defined here, because a system's headers are often older than its kernel. */
struct response {
  uint64_t id;
  int64_t value;
  int32_t error;
  uint32_t flags;
};
struct addfd_request {
  uint64_t id;
  uint32_t flags, source, number, open_flags;
};
#define NOTIF_RECV _IOWR('!', 0, struct call)
#define NOTIF_SEND _IOWR('!', 1, struct response)
#define NOTIF_ID_VALID _IOW('!', 2, uint64_t)
#define NOTIF_ADDFD _IOW('!', 3, struct addfd_request)
#define NOTIF_SET_FLAGS _IOW('!', 4, uint64_t)
enum { CONTINUE = 1, WAKE_ON_SAME_CORE = 1 /* Linux 6.6 */, STACK_BYTES = 256 << 10 };

struct broker broker = {.output = -1};
static int listener = -1;
static char state_path[64];
static clockid_t cpu_clock;

/* Held while a call is answered. The main thread must make no brokered call while it holds this. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void lock_broker(void) { pthread_mutex_lock(&lock); }
void unlock_broker(void) { pthread_mutex_unlock(&lock); }

static long listener_ioctl(unsigned long request, const void *argument) {
  return syscall(SYS_ioctl, listener, request, argument);
}

/* While the call is pending, the caller's thread id can't have been reused. */
bool is_call_pending(const struct call *call) { return listener_ioctl(NOTIF_ID_VALID, &call->id) == 0; }

/* Duplicates a descriptor into the caller, and returns its number there. The two share a file offset. */
int64_t inject_fd(const struct call *call, int file, uint64_t open_flags) {
  struct addfd_request added = {
      .id = call->id, .source = (uint32_t)file, .open_flags = open_flags & O_CLOEXEC};
  long number = listener_ioctl(NOTIF_ADDFD, &added);
  return number < 0 ? -errno : number;
}

void send_answer(const struct call *call, int64_t result) {
  struct response response = {.id = call->id};
  if (result == LET_KERNEL_DECIDE) response.flags = CONTINUE;
  else if (result < 0) response.error = (int32_t)result;
  else response.value = result;
  if (result != ALREADY_ANSWERED) listener_ioctl(NOTIF_SEND, &response);
}

static int64_t answer_call(const struct call *call) {
  lock_broker();
  int64_t result = call->data.nr == SYS_mmap ? answer_shared_mapping(call) : answer_path_call(call);
  unlock_broker();
  return result;
}

static void *serve_calls(void *unused) {
  /* Blocks only the signals that have handlers. The kernel ignores others when they are sent to PID 1 from
   * inside its namespace, but one that is blocked here could kill it. */
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int *number = CAUGHT_SIGNALS; *number; number++) sigaddset(&blocked, *number);
  pthread_sigmask(SIG_SETMASK, &blocked, NULL);

  lock_broker();
  snprintf(state_path, sizeof state_path, "%s/%ld/stat", host_path("/proc/self/task"), syscall(SYS_gettid));
  unlock_broker();
  if (listener < 0) return unused;
  listener_ioctl(NOTIF_SET_FLAGS, (void *)WAKE_ON_SAME_CORE);
  for (pid_t main_thread = getpid();;) {
    struct call call = {0};
    if (listener_ioctl(NOTIF_RECV, &call) < 0) {
      if (errno == EINTR || errno == ENOENT) continue; /* The caller was interrupted or killed. */
      die(EXIT_INTERNAL_ERROR, "cannot receive a run's system call");
    }
    send_answer(&call, (pid_t)call.thread == main_thread ? LET_KERNEL_DECIDE : answer_call(&call));
  }
}

bool start_broker(enum policy policy, enum brokering brokering) {
  broker.policy = policy;
  broker.brokering = brokering;
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  lock_broker();
  if ((errno = pthread_create(&thread, &attributes, serve_calls, NULL)) != 0)
    die(EXIT_INTERNAL_ERROR, "cannot start a thread");
  pthread_getcpuclockid(thread, &cpu_clock);
  listener = install_policy_filter(policy, brokering);
  unlock_broker();
  return listener >= 0;
}

void broker_begin_run(int output) {
  lock_broker();
  broker.output = output;
  broker_stats.shared_kb = 0;
  broker_stats.write_refused = false;
  unlock_broker();
}

void await_broker(void) {
  lock_broker();
  unlock_broker();
}

bool broker_is_runnable(void) { return listener >= 0 && is_runnable(state_path); }

uint64_t broker_cpu_us(void) {
  struct timespec time;
  if (listener < 0 || clock_gettime(cpu_clock, &time) < 0) return 0;
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

#else

void broker_begin_run(int output) { (void)output; }
void await_broker(void) {}
bool broker_is_runnable(void) { return false; }
uint64_t broker_cpu_us(void) { return 0; }

#endif
