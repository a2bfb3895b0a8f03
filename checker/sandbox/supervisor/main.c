/* The supervisor starts, confines, limits and measures untrusted programs for the judge, a Node process.
 *
 *   supervisor POLICY HIGHEST_ABI NAMESPACES SCRATCH OWN_FOLDER
 *
 * POLICY is an `enum policy`. HIGHEST_ABI caps the Landlock ABI, and NAMESPACES is 0 to do without them.
 * SCRATCH is the judge's scratch folder, and OWN_FOLDER is created in it as the working directory.
 *
 * Processes and threads
 *
 *   judge
 *   `- keeper           This process. It only waits, and cleans up after the supervisor.
 *      `- supervisor    Serves requests, one run at a time. It is PID 1 of new PID, mount, network and IPC
 *         |             namespaces (and a user namespace, if that takes one) where the kernel grants them.
 *         |- broker     A thread that answers the system calls which seccomp passes to it.
 *         |- template   Under FORKING only: an interpreter that has started up, and acts as a fork server.
 *         `- run        The program, in a process group of its own.
 *
 * If the namespaces can't be set up, the keeper starts a supervisor without them. The keeper stays outside
 * the mount namespace, so it never meets the mounts that the supervisor makes in OWN_FOLDER.
 *
 * Protocol
 *
 * Requests arrive on stdin and replies leave on stdout: 32-bit words, then bytes. supervisor.h has the
 * structures, and ../protocol.ts is the other end. The supervisor first sends a greeting of three words:
 * the Landlock ABI in use, whether it has namespaces, and any stack limit that it could not raise.
 *
 * A GRANT request lists the files that later runs may use, and has no reply. A RUN request has a command,
 * its limits and its input: inline bytes, the path of a file, or the named pipes of an interactive run. Each
 * gets one reply, in order. The judge may send a batch, with `more_follow` set on all but the last; replies
 * are then buffered until the batch ends, the buffer fills or a run lasts for a tick.
 *
 * A reply carries the head and the tail of stderr, and up to 8 MiB of stdout. A larger output is renamed to
 * OWN_FOLDER/output-N, and the reply gives N. Of an output above its limit only the first 4 KiB are sent.
 *
 * The life of a run
 *
 * 1. The input is copied to a private file, and a file for stdout and a pipe for stderr are made.
 * 2. A vfork-style child sets its rlimits, takes those streams, confines itself and calls exec. Under
 *    FORKING the streams go to the template instead, which forks with CLONE_PARENT, so the run is still the
 *    supervisor's child. The fork adds a seccomp filter that removes the template's extra rights.
 * 3. Every 10 ms (a tick) the supervisor samples the run's usage and checks its limits.
 * 4. When the first process exits or a limit is exceeded, the process group is killed and reaped, and the
 *    reply is sent. It holds only measurements; the judge decides the verdict.
 *
 * Confinement
 *
 * - Namespaces hide the host's processes, network and IPC objects.
 * - A view is a chroot that holds only the granted files, so no other path seems to exist. Without
 *   namespaces there is no view, and the broker hides paths instead.
 * - Landlock decides which files can be read, written and executed. Newer ABIs also deny TCP, abstract
 *   sockets and signals to outside processes. Where neither it nor a PID namespace confines signals, each
 *   run gets a small seccomp filter that does.
 * - The seccomp filter is an allowlist of system calls. It denies the network and ptrace, and keeps a run
 *   in its process group. A SUBMISSION may start threads; a TOOL, such as a compiler, also processes.
 * - The broker serves a safe part of /proc, makes reopening /dev/stdout harmless, and keeps shared mappings
 *   from hiding memory.
 * - A run drops all capabilities, and no_new_privs keeps exec from restoring them.
 * - Rlimits set the stack size, cap each file's size and back up the CPU limit.
 *
 * Without Landlock or seccomp the supervisor exits with EXIT_NO_SANDBOX rather than run anything. UNCONFINED,
 * the only policy outside Linux, keeps just the limits and, where it can, the handling of /dev/stdout.
 *
 * The seccomp cookie
 *
 * Installing a filter costs more than a tiny run, so the supervisor installs it once, on its own main thread,
 * and runs inherit it. To make the calls that runs may not, it passes a random 64-bit cookie in an unused
 * argument (see PRIVILEGED), which the filter allows. A run can't learn the cookie:
 *
 * - Each supervisor draws its own, and keeps it only in its memory and in the filter.
 * - The child shares that memory only while it runs our code. Exec replaces both memory and registers.
 * - Reading another process's memory, registers or filter takes ptrace, process_vm_readv or /proc. The filter
 *   denies the first two, Landlock grants none of /proc, and the broker serves no other process's files.
 * - The fork server's library is built separately, and never receives it.
 *
 * The cookie also bypasses only seccomp: the other layers would still apply.
 *
 * Time and memory
 *
 * No cgroups are needed. CPU time is user plus system time over all of the run's processes, from /proc at
 * each tick and from wait4 at the end. Wall time is CPU time plus time spent asleep, so waiting for a core,
 * the disk or an interactive peer is not charged. Memory is the larger of the sampled peak (resident plus
 * swapped, summed over the processes) and wait4's ru_maxrss, which catches a peak between ticks.
 *
 * Cancellation and shutdown
 *
 * When the judge closes stdin or dies, the supervisor kills the current run and exits, and the keeper removes
 * SCRATCH, so even a killed judge leaves nothing behind. To cancel, the judge sends SIGUSR1 to the keeper,
 * which kills the supervisor and removes only OWN_FOLDER. That is also all it removes if the supervisor fails
 * while the judge lives. A run dies with its supervisor: with the PID namespace, or else by PR_SET_PDEATHSIG
 * and the keeper's kill of its process group. SIGTERM, SIGINT and SIGHUP stop neither process.
 *
 * Files
 *
 *   main.c           the keeper, and start-up          confine.c        applies the layers
 *   requests.c       the request loop                  grants.c         grants to rules and a layout
 *   streams.c        stdin, stdout, stderr, replies    view.c           the chroot and its mounts
 *   launch.c         starts a run                      landlock.c       Landlock rulesets
 *   template.c       starts a run as a fork            seccomp.c        the BPF filters
 *   fork-server.c    the template's side of that       syscalls.h       the lists of system calls
 *   watch.c          enforces limits during a run      broker.c         the broker thread
 *   usage.c          samples CPU, memory and threads   path-calls.c     its answers to calls on paths
 *   clock.c          charged wall time                 procfs.c         its subset of /proc
 *   rlimits.c        resource limits                   shared-memory.c  its answer to shared mappings
 *   folder.c         measures and removes folders      paths.c          path resolution
 */
#include "supervisor.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

volatile struct shared *shared;
bool uses_fork_server;

/* Caught rather than ignored, because an ignored signal would stay ignored in every run. A signal sent to
 * a whole service must not end the keeper and the supervisor before the judge, which ends them by closing
 * their stdin. */
const int CAUGHT_SIGNALS[] = {SIGPIPE, SIGCHLD, SIGTERM, SIGINT, SIGHUP, 0};

_Noreturn void die(int status, const char *what) {
  fprintf(stderr, "%s (%s)\n", what, strerror(errno));
  _exit(status);
}

static void ignore_signal(int number) { (void)number; }

/* A file that the judge's own parent left open would otherwise reach every run. */
static void close_inherited_files(void) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 3L, (long)UINT32_MAX, 0L) == 0) return;
#endif
  for (long file = MIN(sysconf(_SC_OPEN_MAX), 1L << 20) - 1; file > 2; file--) close((int)file);
}

/* The keeper's loop. Kills the supervisor on SIGUSR1, and returns its exit status. */
static int wait_for_supervisor(pid_t supervisor, const sigset_t *awaited, bool *cancelled) {
  int status = 0;
  int number;
  while (waitpid(supervisor, &status, WNOHANG) == 0) {
    if (sigwait(awaited, &number) != 0 || number != SIGUSR1) continue;
    *cancelled = true;
    kill(supervisor, SIGKILL);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_INTERNAL_ERROR;
}

static _Noreturn void supervise(enum policy policy, int highest_abi, bool in_namespaces) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  limit_inherited_resources();
  install_sigchld_handler();
  uint32_t greeting[] = {(uint32_t)confine_supervisor(policy, highest_abi, in_namespaces), in_namespaces,
                         stack_limit_kb()};
  if (write(STDOUT_FILENO, greeting, sizeof greeting) > 0) serve_requests();
  _exit(0);
}

static int parse_unsigned(const char *text, const char *error_message) {
  errno = EINVAL;
  if (*text == '\0' || text[strspn(text, "0123456789")] != '\0' || strlen(text) > 9)
    die(EXIT_INTERNAL_ERROR, error_message);
  return atoi(text);
}

int main(int argc, char **argv) {
  if (argc != 6) return EXIT_INTERNAL_ERROR;
  int policy = parse_unsigned(argv[1], "the policy is unknown");
  if (policy > FORKING) die(EXIT_INTERNAL_ERROR, "the policy is unknown");
  int highest_abi = parse_unsigned(argv[2], "GRUNDY_LANDLOCK_ABI must be a whole number");
  bool wants_namespaces = parse_unsigned(argv[3], "GRUNDY_NAMESPACES must be a whole number") != 0;
  const char *scratch = argv[4];
  const char *own_folder = argv[5];
  uses_fork_server = policy == FORKING;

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
  if (shared == MAP_FAILED) die(EXIT_INTERNAL_ERROR, "cannot map memory");
  if (mkdir(own_folder, 0700) < 0 || chdir(own_folder) < 0 || mkdir("streams", 0700) < 0)
    die(EXIT_INTERNAL_ERROR, "cannot make a scratch folder");

  bool cancelled = false;
  int status = EXIT_NO_NAMESPACES;
  pid_t supervisor = policy != UNCONFINED && wants_namespaces ? fork_into_namespaces() : -1;
  if (supervisor == 0) supervise(policy, highest_abi, true);
  /* A PID namespace dies with its first process, so it leaves nothing to kill. */
  if (supervisor > 0) status = wait_for_supervisor(supervisor, &awaited, &cancelled);
  if (status == EXIT_NO_NAMESPACES && !cancelled) {
    if ((supervisor = fork()) < 0) die(EXIT_INTERNAL_ERROR, "cannot fork");
    if (supervisor == 0) supervise(policy, highest_abi, false);
    status = wait_for_supervisor(supervisor, &awaited, &cancelled);
    if (shared->running_group > 0) kill(-shared->running_group, SIGKILL);
  }
  /* A judge that outlives a failed supervisor still needs its own files. */
  struct pollfd judge = {.fd = STDIN_FILENO, .events = POLLHUP};
  bool judge_is_done = status == 0 || poll(&judge, 1, 0) > 0;
  remove_folder(judge_is_done && !cancelled ? scratch : own_folder);
  return status;
}
