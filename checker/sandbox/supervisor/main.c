/* supervisor POLICY HIGHEST_ABI NAMESPACES SCRATCH OWN_FOLDER
 *
 * Starts as two processes. The inner one serves requests, as PID 1 of new namespaces where the
 * kernel grants them. The outer one, the keeper, outlives it to kill what it left running and to
 * remove SCRATCH, so a killed judge leaves nothing behind. SIGUSR1 dismisses the pair while the
 * judge goes on, and then only OWN_FOLDER is removed. The keeper stays outside the mount namespace,
 * so it never meets the mounts that the supervisor makes in OWN_FOLDER. */
#include "supervisor.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

volatile struct shared *shared;
bool forks_runs;

/* Caught rather than ignored, because an ignored signal would stay ignored in every run. A signal to
 * a whole service must not end the pair before the judge: they end when it closes their stdin. */
const int CAUGHT_SIGNALS[] = {SIGPIPE, SIGCHLD, SIGTERM, SIGINT, SIGHUP, 0};

_Noreturn void quit(int status, const char *what) {
  fprintf(stderr, "%s (%s)\n", what, strerror(errno));
  _exit(status);
}

static void ignore_signal(int number) { (void)number; }

/* A file that the judge's own parent left open would otherwise reach every run. */
static void close_inherited_files(void) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 3L, (long)UINT32_MAX, 0L) == 0) return;
#endif
  for (long file = SMALLER(sysconf(_SC_OPEN_MAX), 1L << 20) - 1; file > 2; file--) close((int)file);
}

/* Returns the supervisor's exit status. */
static int keep(pid_t supervisor, const sigset_t *awaited, bool *dismissed) {
  int status = 0, number;
  while (waitpid(supervisor, &status, WNOHANG) == 0) {
    if (sigwait(awaited, &number) != 0 || number != SIGUSR1) continue;
    *dismissed = true;
    kill(supervisor, SIGKILL);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BROKEN;
}

static _Noreturn void supervise(enum policy policy, int highest_abi, bool in_namespaces) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  limit_inherited_resources();
  notice_child_exits();
  uint32_t layers[] = {(uint32_t)confine_supervisor(policy, highest_abi, in_namespaces), in_namespaces,
                       stack_limit_kb()};
  if (write(STDOUT_FILENO, layers, sizeof layers) > 0) serve_requests();
  _exit(0);
}

static int whole_number(const char *text, const char *complaint) {
  errno = EINVAL;
  if (*text == '\0' || text[strspn(text, "0123456789")] != '\0' || strlen(text) > 9)
    quit(EXIT_BROKEN, complaint);
  return atoi(text);
}

int main(int count, char **arguments) {
  if (count != 6) return EXIT_BROKEN;
  int policy = whole_number(arguments[1], "the policy is unknown");
  if (policy > FORKING) quit(EXIT_BROKEN, "the policy is unknown");
  int highest_abi = whole_number(arguments[2], "GRUNDY_LANDLOCK_ABI must be a whole number");
  bool wants_namespaces = whole_number(arguments[3], "GRUNDY_NAMESPACES must be a whole number") != 0;
  const char *scratch = arguments[4], *own_folder = arguments[5];
  forks_runs = policy == FORKING;

  for (const int *number = CAUGHT_SIGNALS; *number; number++) signal(*number, ignore_signal);
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGUSR1);
  sigprocmask(SIG_SETMASK, &awaited, NULL);

  close_inherited_files();
  raise_inherited_limits();
  umask(077);
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (shared == MAP_FAILED) quit(EXIT_BROKEN, "cannot map memory");
  if (mkdir(own_folder, 0700) < 0 || chdir(own_folder) < 0 || mkdir("streams", 0700) < 0)
    quit(EXIT_BROKEN, "cannot make a scratch folder");

  bool dismissed = false;
  int status = EXIT_NO_NAMESPACES;
  pid_t supervisor = policy != UNCONFINED && wants_namespaces ? fork_into_namespaces() : -1;
  if (supervisor == 0) supervise(policy, highest_abi, true);
  /* A PID namespace dies with its first process, so it leaves nothing to kill. */
  if (supervisor > 0) status = keep(supervisor, &awaited, &dismissed);
  if (status == EXIT_NO_NAMESPACES && !dismissed) {
    if ((supervisor = fork()) < 0) quit(EXIT_BROKEN, "cannot fork");
    if (supervisor == 0) supervise(policy, highest_abi, false);
    status = keep(supervisor, &awaited, &dismissed);
    if (shared->running_group > 0) kill(-shared->running_group, SIGKILL);
  }
  /* A judge that outlives a failed supervisor still needs its own files. */
  struct pollfd judge = {.fd = STDIN_FILENO, .events = POLLHUP};
  bool judge_is_done = status == 0 || poll(&judge, 1, 0) > 0;
  remove_folder(judge_is_done && !dismissed ? scratch : own_folder);
  return status;
}
