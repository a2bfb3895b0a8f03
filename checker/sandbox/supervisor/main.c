/* supervisor POLICY HIGHEST_ABI NAMESPACES SCRATCH OWN_FOLDER
 *
 * Starts as two processes. The inner one serves requests, as PID 1 of new namespaces where the
 * kernel grants them. The outer one, the keeper, outlives it to kill what it left running and to
 * remove SCRATCH, so a killed judge leaves nothing behind. SIGUSR1 dismisses the pair while the
 * judge goes on, and then only OWN_FOLDER is removed. */
#include "supervisor.h"

#include <sys/mman.h>
#include <sys/wait.h>

volatile struct shared *shared;
bool forks_runs;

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

static int keep(pid_t supervisor, const sigset_t *awaited, char **folders, bool in_namespaces) {
  int status = 0, number;
  bool dismissed = false;
  while (waitpid(supervisor, &status, WNOHANG) == 0) {
    if (sigwait(awaited, &number) != 0 || number != SIGUSR1) continue;
    dismissed = true;
    kill(supervisor, SIGKILL);
  }
  /* A PID namespace dies with its first process, and its ids mean nothing out here. */
  if (!in_namespaces && shared->running_group > 0) kill(-shared->running_group, SIGKILL);
  remove_folder(folders[dismissed]);
  return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BROKEN;
}

static int whole_number(const char *text, const char *complaint) {
  errno = EINVAL;
  if (text[strspn(text, "0123456789")] != '\0' || strlen(text) > 9) quit(EXIT_BROKEN, complaint);
  return atoi(text);
}

int main(int count, char **arguments) {
  if (count != 6) return EXIT_BROKEN;
  enum policy policy = (enum policy)atoi(arguments[1]);
  int highest_abi = whole_number(arguments[2], "GRUNDY_LANDLOCK_ABI must be a whole number");
  bool wants_namespaces = whole_number(arguments[3], "GRUNDY_NAMESPACES must be a whole number") != 0;
  const char *own_folder = arguments[5];
  forks_runs = policy == FORKING;

  /* Caught rather than ignored, because an ignored signal would stay ignored in every run. */
  signal(SIGPIPE, ignore_signal);
  close_inherited_files();
  umask(077);
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (shared == MAP_FAILED) quit(EXIT_BROKEN, "cannot map memory");

  bool in_namespaces = policy != UNCONFINED && wants_namespaces && enter_namespaces();
  sigset_t awaited, none;
  sigemptyset(&none);
  awaited = none;
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGUSR1);
  signal(SIGCHLD, ignore_signal);
  sigprocmask(SIG_SETMASK, &awaited, NULL);
  pid_t supervisor = fork();
  if (supervisor < 0) quit(EXIT_BROKEN, "cannot fork");
  if (supervisor > 0) return keep(supervisor, &awaited, arguments + 4, in_namespaces);
  sigprocmask(SIG_SETMASK, &none, NULL);

  if (mkdir(own_folder, 0700) < 0 || chdir(own_folder) < 0 || mkdir("streams", 0700) < 0)
    quit(EXIT_BROKEN, "cannot make a scratch folder");
  limit_inherited_resources();
  notice_child_exits();
  uint32_t layers[] = {(uint32_t)confine_supervisor(policy, highest_abi, in_namespaces), in_namespaces};
  if (write(STDOUT_FILENO, layers, sizeof layers) < 0) return 0;
  serve_requests();
  return 0;
}
