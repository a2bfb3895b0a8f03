/* The fork server: a shared library that a template interpreter loads before it reads any of the
 * submission. It is built separately, with seccomp.c; template.c is the supervisor's side. */
#include "supervisor.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>

/* Only for linking with seccomp.c. The real cookie never leaves the supervisor. */
uint64_t cookie;

/* Reports the fork's pid, then drops the rights that a template has and a submission must not. */
static void become_run(void) {
  pid_t self = (pid_t)syscall(SYS_getpid);
  bool ready = setpgid(0, 0) == 0 && write(CONTROL_FD, &self, sizeof self) == sizeof self;
  if (!ready || close(CONTROL_FD) < 0 || prctl(PR_SET_PDEATHSIG, (long)SIGKILL, 0L, 0L, 0L) < 0) _exit(127);
  if (!install_fork_filter(self)) _exit(127);
}

/* Returns only in a fork, which has a run's streams. */
__attribute__((visibility("default"))) void serve_forks(void) {
  for (;;) {
    /* Closed so that the next run's streams arrive as 0, 1 and 2, and so that a fork inherits no file
     * through which it could pass data to later runs. */
    for (int stream = 0; stream < CONTROL_FD; stream++) close(stream);
    STREAMS_MESSAGE(message);
    if (recvmsg(CONTROL_FD, &message, 0) <= 0) _exit(0);
    long forked = syscall(SYS_clone, (long)(CLONE_PARENT | SIGCHLD), 0L, 0L, 0L, 0L, 0L);
    if (forked < 0) _exit(127);
    if (forked == 0) break;
  }
  become_run();
}
