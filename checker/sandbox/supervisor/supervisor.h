/* The supervisor launches, limits and measures runs, one at a time. ../protocol.ts is the other
 * end of the structures here. */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))

enum { EXIT_BROKEN = 70, EXIT_NO_SANDBOX = 71 };
enum kind { GRANT, RUN_ON_BYTES, RUN_ON_FILE, RUN_ON_PIPES };
enum stop { STOP_NONE, STOP_CPU, STOP_WALL, STOP_MEMORY, STOP_OUTPUT, STOP_THREADS, STOP_DISK };
enum policy { UNCONFINED, SUBMISSION, TOOL, FORKING };
enum { CONTROL = 3 }; /* the stream after stderr, which only a template has */

struct limits {
  uint32_t cpu_ms, wall_ms, memory_kb, threads;
  uint32_t disk_bytes; /* 0 when the run's folder is read-only */
};

/* Followed by text_length bytes of NUL-ended strings, then input_length bytes of input or paths. */
struct request {
  uint32_t kind, more_follow, input_length, output_bytes;
  struct limits limits;
  uint32_t argument_count, text_length;
};

/* Followed by stderr_length bytes of stderr, then inline_length bytes of stdout. */
struct reply {
  uint32_t start_errno, stop, exit_status, signal, cpu_us, wall_us, memory_kb;
  uint32_t output_length, output_file, stderr_length, inline_length, stderr_total;
};

struct command {
  const char *folder;
  char **arguments, **environment;
  struct limits limits;
  uint32_t output_bytes;
  int streams[CONTROL + 1];
};

struct usage {
  uint64_t cpu_ms, memory_kb, threads;
  uint64_t written_bytes; /* by write calls, to anything */
  uint64_t dirtied_bytes; /* of files on disk, through mappings too */
};

/* Memory shared by the keeper, the supervisor and a run that has not yet called exec. */
struct shared {
  pid_t running_group;
  int start_errno;
};
extern volatile struct shared *shared;

/* main.c */
extern bool forks_runs;
_Noreturn void quit(int status, const char *what);

/* requests.c */
void serve_requests(void);
void flush_replies_if_possible(void);

/* streams.c */
void open_streams(const struct request *request, struct command *command);
int stderr_reader(void);
void drain_stderr(void);
uint64_t stderr_size(void);
uint64_t output_size(const struct command *command);
void send_reply(struct reply *reply, const struct command *command);

/* launch.c */
void limit_inherited_resources(void);
pid_t launch(const struct command *command);

/* template.c */
pid_t fork_template(const struct command *command); /* 0 if the template does not answer */
void end_template(void);

/* watch.c */
void notice_child_exits(void);
void run_to_end(const struct command *command, struct reply *reply);

/* usage.c */
struct usage sample_usage(pid_t leader, const struct limits *limits);

/* folder.c */
uint64_t measure_folder(const char *path, uint64_t enough);
void remove_folder(const char *path);

/* confine.c: on systems other than Linux these only do the unconfined thing. */
bool enter_namespaces(void);
int confine_supervisor(enum policy policy, int highest_abi, bool in_namespaces);
void set_grants(char **grants);
pid_t start_child(int (*body)(void *), void *argument);
bool confine_run(void);
void unlock_folder(int parent, const char *name);
int open_memory_file(bool sealable);
void fix_file_size(int file);

#ifdef __linux__
#include <sys/syscall.h>

/* The inherited filter lets through any call that carries this random value. */
extern uint64_t cookie;
#define PRIVILEGED(name, a, b, c) syscall(SYS_##name, (long)(a), (long)(b), (long)(c), 0L, 0L, cookie)

/* Declares a message that has room for a run's three streams. */
#define STREAMS_BYTES (CONTROL * sizeof(int))
#define STREAMS_MESSAGE(name)                                          \
  _Alignas(struct cmsghdr) char room[CMSG_SPACE(STREAMS_BYTES)] = {0}; \
  struct iovec byte = {&(char){0}, 1};                                 \
  struct msghdr name = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = room, .msg_controllen = sizeof room}

/* usage.c */
void overlook_only_child(void);

/* landlock.c */
int landlock_abi(void);
int build_ruleset(int abi, char **grants);
bool enter_ruleset(int ruleset);

/* seccomp.c */
bool install_policy_filter(enum policy policy);
bool install_signal_filter(pid_t self);
bool install_fork_filter(pid_t self);
#endif

#endif
