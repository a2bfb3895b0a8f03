/* The library that a template loads before it reads any of the program. It is built apart from the
 * supervisor, with seccomp.c. template.c is the supervisor's end. */
#include "supervisor.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>

/* The real one never leaves the supervisor. */
uint64_t cookie;

/* Gives up all that the template may do and a submission may not. */
static void become_run(void) {
  pid_t self = (pid_t)syscall(SYS_getpid);
  bool ready = setpgid(0, 0) == 0 && write(CONTROL, &self, sizeof self) == sizeof self;
  if (!ready || close(CONTROL) < 0 || prctl(PR_SET_PDEATHSIG, (long)SIGKILL, 0L, 0L, 0L) < 0) _exit(127);
  if (!install_fork_filter(self)) _exit(127);
}

/* Returns only in a fork, which has a run's streams. */
__attribute__((visibility("default"))) void serve_forks(void) {
  for (;;) {
    /* The next streams take the lowest free numbers, and a fork finds none here to leave a note in. */
    for (int stream = 0; stream < CONTROL; stream++) close(stream);
    STREAMS_MESSAGE(message);
    if (recvmsg(CONTROL, &message, 0) <= 0) _exit(0);
    long forked = syscall(SYS_clone, (long)(CLONE_PARENT | SIGCHLD), 0L, 0L, 0L, 0L, 0L);
    if (forked < 0) _exit(127);
    if (forked == 0) break;
  }
  become_run();
}
