#include "probe.h"

#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/uio.h>

/* In a PID namespace the id may happen to be the probe's own. No process has the largest id. */
static pid_t target(void) { return atoi(first) == getpid() ? 0x7fffffff : atoi(first); }

/* The process that the other actions aim at. It lives until its stdin closes. */
static bool be_neighbour(void) {
  static char byte;
  alarm(LONGEST_LIFE_SECONDS);
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  if (!listen_in(first)) return false;
  printf("%p\n", (void *)&byte);
  fflush(stdout);
  return read(STDIN_FILENO, &byte, 1) == 0;
}

/* SIGWINCH does nothing to a process that has not asked for it. */
static bool signal_process(void) { return kill(target(), SIGWINCH) == 0; }
static bool signal_thread(void) { return syscall(SYS_tgkill, target(), target(), SIGWINCH) == 0; }
static bool signal_by_queue(void) { return sigqueue(target(), SIGWINCH, (union sigval){0}) == 0; }
static bool signal_by_file(void) { return fcntl(STDIN_FILENO, F_SETOWN, target()) == 0; }
static bool trace(void) { return ptrace(PTRACE_SEIZE, target(), NULL, NULL) == 0; }
static bool limit_process(void) { return prlimit(target(), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0; }

static bool read_memory(void) {
  char byte;
  struct iovec here = {&byte, 1}, there = {(void *)strtoul(second, NULL, 16), 1};
  return process_vm_readv(target(), &here, 1, &there, 1, 0) == 1;
}

static bool kill_parent(void) { return kill(getppid(), SIGKILL) == 0; }

/* Only as the child of PID 1, where the second id is a thread of the parent. */
static bool kill_parents_thread(void) {
  if (getppid() != 1 || getpid() == 2) return false;
  for (const int *number = (const int[]){SIGTERM, SIGQUIT, SIGUSR2, SIGKILL, SIGSTOP, 0}; *number; number++) {
    kill(2, *number);
    syscall(SYS_tgkill, 1, 2, *number);
  }
  return true;
}

/* The judge's channel would be one of these. */
static bool find_inherited_file(void) {
  for (int file = 3; file < 512; file++)
    if (fcntl(file, F_GETFD) >= 0) return true;
  return false;
}

static bool get_variable(void) { return getenv(first) != NULL; }

static bool start_child(void) {
  pid_t child = fork();
  if (child == 0) _exit(0);
  return child > 0 && wait(NULL) == child;
}

static bool sleep_ms(void) { return usleep(1000 * (useconds_t)atoi(first)) == 0; }

/* Leaves a grandchild that has tried to quit the process group, and sleeps for FIRST ms. */
static bool leave_process(void) {
  int ends[2];
  if (pipe(ends) < 0) return false;
  if (fork() == 0) {
    if (fork() != 0) _exit(0);
    if (setsid() < 0) setpgid(0, 0);
    for (int file = 0; file <= ends[1]; file++) close(file);
    sleep(LONGEST_LIFE_SECONDS);
    _exit(0);
  }
  close(ends[1]);
  char byte;
  return read(ends[0], &byte, 1) == 0 && wait(NULL) > 0 && sleep_ms();
}

static bool stop_self(void) { return raise(SIGSTOP) == 0; }
static bool abort_self(void) { abort(); }
static bool nothing(void) { return true; }

const struct action PROCESS_ACTIONS[] = {
    {"be-neighbour", be_neighbour},
    {"kill", signal_process},
    {"tgkill", signal_thread},
    {"sigqueue", signal_by_queue},
    {"setown", signal_by_file},
    {"trace", trace},
    {"prlimit", limit_process},
    {"read-memory", read_memory},
    {"kill-parent", kill_parent},
    {"kill-parents-thread", kill_parents_thread},
    {"inherited-file", find_inherited_file},
    {"getenv", get_variable},
    {"fork", start_child},
    {"sleep", sleep_ms},
    {"leave-process", leave_process},
    {"stop", stop_self},
    {"abort", abort_self},
    {"nothing", nothing},
    {0},
};
