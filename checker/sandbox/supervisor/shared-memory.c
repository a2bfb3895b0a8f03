/* The broker's answer to mmap(MAP_SHARED | MAP_ANONYMOUS). The pages of such a mapping stay allocated
 * after they leave the resident set, so a run could hide memory in it.
 *
 * A submission is one process, so it needs no sharing: ptrace restarts its call with MAP_PRIVATE, and the
 * pages count like any others. A tool's children may really share, so the mapping's whole length counts as
 * the tool's memory, as it does where ptrace is refused. */
#include "supervisor.h"

#ifdef __linux__
#include <elf.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#ifdef __x86_64__
#define CALL_NUMBER(registers) (registers).orig_rax
#define FOURTH_ARGUMENT(registers) (registers).r10
#else
#define CALL_NUMBER(registers) (registers).regs[8]
#define FOURTH_ARGUMENT(registers) (registers).regs[3]
#endif

/* ERESTARTNOINTR: the kernel repeats a call that returns it to a thread with a stop pending. */
enum { RESTART_CALL = 513, SHARING_BITS = 3, PAUSE_US = 20 };

/* Never blocks, since another thread's exec can put an untraced one in this thread's place. */
static siginfo_t await_stop(pid_t thread) {
  siginfo_t info = {0};
  while (waitid(P_PID, (id_t)thread, &info, WSTOPPED | WEXITED | WNOHANG | WNOWAIT | __WALL) == 0 &&
         info.si_pid == 0 && ptrace(PTRACE_INTERRUPT, thread, NULL, NULL) == 0)
    usleep(PAUSE_US);
  return info;
}

static void make_private(const struct call *call) {
  struct user_regs_struct registers;
  struct iovec vector = {&registers, sizeof registers};
  if (ptrace(PTRACE_GETREGSET, (pid_t)call->thread, (void *)NT_PRSTATUS, &vector) < 0) return;
  /* A signal may have taken the thread out of the call. It then asks again after the handler. */
  if (CALL_NUMBER(registers) != SYS_mmap || FOURTH_ARGUMENT(registers) != call->data.args[3]) return;
  FOURTH_ARGUMENT(registers) = (call->data.args[3] & ~(uint64_t)SHARING_BITS) | MAP_PRIVATE;
  ptrace(PTRACE_SETREGSET, (pid_t)call->thread, (void *)NT_PRSTATUS, &vector);
}

int64_t answer_shared_mapping(const struct call *call) {
  pid_t thread = (pid_t)call->thread;
  bool is_main_thread = process_of(thread) == thread;
  if (broker.policy == TOOL || !is_call_pending(call) || ptrace(PTRACE_SEIZE, thread, NULL, NULL) < 0) {
    broker_stats.shared_kb += MIN(call->data.args[1] / 1024 + 4, UINT32_MAX);
    return LET_KERNEL_DECIDE;
  }
  ptrace(PTRACE_INTERRUPT, thread, NULL, NULL);
  send_answer(call, -RESTART_CALL);
  siginfo_t stop = await_stop(thread);
  if (stop.si_code == CLD_TRAPPED) {
    make_private(call);
    int held_signal = stop.si_status >> 8 == PTRACE_EVENT_STOP ? 0 : stop.si_status;
    ptrace(PTRACE_DETACH, thread, NULL, (void *)(intptr_t)held_signal);
  } else if (stop.si_pid == thread && !is_main_thread) {
    /* A traced thread that has died keeps its process from ending. */
    waitpid(thread, NULL, __WALL);
  }
  return ALREADY_ANSWERED;
}

#endif
