/* Declarations shared by the supervisor's files; main.c explains how they work together. ../protocol.ts
 * mirrors `struct request` and `struct reply`. */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { EXIT_INTERNAL_ERROR = 70, EXIT_NO_SANDBOX = 71, EXIT_NO_NAMESPACES = 72 };
enum kind { GRANT, RUN_ON_BYTES, RUN_ON_FILE, RUN_ON_PIPES };
enum stop { STOP_NONE, STOP_CPU, STOP_WALL, STOP_MEMORY, STOP_OUTPUT, STOP_THREADS, STOP_DISK, STOP_STARVED };
enum rlimit_name { NO_RLIMIT, STACK_SIZE, CPU_TIME, FILE_SIZE, ADDRESS_SPACE, DATA_SIZE };
enum policy { UNCONFINED, SUBMISSION, TOOL, FORKING };
enum { CONTROL_FD = 3 }; /* a template's control socket, the descriptor after stderr */

struct limits {
  uint32_t cpu_ms, wall_ms, memory_kb, threads;
  uint32_t disk_bytes; /* 0 when the run's folder is read-only */
};

/* Followed by text_length bytes of NUL-terminated strings, then input_length bytes of input or paths. */
struct request {
  uint32_t kind, more_follow, input_length, output_bytes;
  struct limits limits;
  uint32_t argument_count, text_length;
};

/* Followed by stderr_length bytes of stderr, then inline_length bytes of stdout. */
struct reply {
  uint32_t start_errno, stop, exit_status, signal, cpu_us, wall_us, memory_kb;
  uint32_t output_length, output_file, stderr_length, inline_length, stderr_total;
  uint32_t low_rlimit; /* an inherited hard limit that is below what the run needs */
  uint32_t write_refused, folder_bytes;
};

struct command {
  const char *folder;
  char **arguments, **environment;
  struct limits limits;
  uint32_t output_bytes;
  int streams[CONTROL_FD + 1];
  const char *own_state, *peer_state; /* an interactive run's state files (see clock.c), or NULL */
};

struct usage {
  uint64_t cpu_ms, memory_kb, threads;
  uint64_t written_bytes; /* by write calls, to anything */
  uint64_t dirtied_bytes; /* of files on disk, through mappings too */
  bool is_runnable;       /* some thread is running, or waiting for a core or the disk */
};

struct wall_clock {
  uint64_t start_us, last_tick_us;
  uint64_t own_us;    /* elapsed time, less the time that the peer computed */
  uint64_t broker_us; /* the broker's CPU time at the last tick */
  int64_t asleep_us;
};

/* Memory shared by the keeper, the supervisor and a run that has not yet called exec. */
struct shared {
  pid_t running_group;
  int start_errno;
};
extern volatile struct shared *shared;

/* main.c */
extern bool uses_fork_server;
extern const int CAUGHT_SIGNALS[]; /* ends with 0 */
_Noreturn void die(int status, const char *what);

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

/* rlimits.c */
void raise_inherited_limits(void);
void limit_inherited_resources(void);
uint32_t stack_limit_kb(void); /* 0 if there is none */
enum rlimit_name find_low_rlimit(const struct command *command);
bool limit_run(const struct command *command);

/* launch.c */
pid_t launch(const struct command *command);

/* template.c */
pid_t fork_template(const struct command *command); /* 0 if the template does not answer */
void stop_template(void);

/* watch.c */
void install_sigchld_handler(void);
void run_and_watch(const struct command *command, struct reply *reply);

/* clock.c */
uint64_t now_us(void);
void tick_wall_clock(struct wall_clock *clock, const struct command *command, bool is_runnable, uint64_t now);
uint64_t charged_wall_us(const struct wall_clock *clock, uint64_t cpu_us, uint64_t now);
bool is_starved(const struct wall_clock *clock, const struct limits *limits);
void remove_state_file(const struct command *command);
bool stat_is_runnable(const char *stat_line);
bool is_runnable(const char *stat_path);

/* usage.c */
struct usage sample_usage(pid_t leader, const struct limits *limits);

/* folder.c */
uint64_t measure_folder(const char *path, uint64_t limit);
void remove_folder(const char *path);

/* confine.c: on systems other than Linux these confine nothing. */
pid_t fork_into_namespaces(void);
int confine_supervisor(enum policy policy, int highest_abi, bool in_namespaces);
void set_grants(char **grants);
pid_t start_child(int (*body)(void *), void *argument);
bool confine_run(const char *folder);
void execute(char **arguments, char **environment);
void unlock_folder(int parent, const char *name);
int open_memory_file(bool sealable);
void seal_file_size(int file);

/* broker.c: on systems other than Linux there is no broker, and these do nothing. */
extern struct broker_stats {
  _Atomic uint64_t shared_kb; /* of MAP_SHARED | MAP_ANONYMOUS mappings, where their length counts */
  _Atomic bool write_refused;
} broker_stats;
void broker_begin_run(int output);
void await_broker(void); /* until it has answered the call that it is working on */
bool broker_is_runnable(void);
uint64_t broker_cpu_us(void);

#ifdef __linux__
#include <linux/seccomp.h>
#include <sys/syscall.h>

/* The inherited filter lets through any call that carries this random value as its sixth argument. */
extern uint64_t cookie;
#define WITH_COOKIE(number, a, b, c, d, e, ...) \
  syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), cookie)
#define PRIVILEGED(name, ...) WITH_COOKIE(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0)

/* Without the cookie, each of the supervisor's own calls would wait for the broker. */
#define OPEN_AT(folder, path, flags) (int)PRIVILEGED(openat, folder, path, (flags) | O_CLOEXEC, 0600)
#define STAT_AT(folder, path, status) (int)PRIVILEGED(newfstatat, folder, path, status, AT_SYMLINK_NOFOLLOW)
#define STAT_FILE(file, status) (int)syscall(SYS_fstat, file, status)

/* Declares a message that has room for a run's three streams. */
#define STREAMS_BYTES (CONTROL_FD * sizeof(int))
#define STREAMS_MESSAGE(name)                                          \
  _Alignas(struct cmsghdr) char room[CMSG_SPACE(STREAMS_BYTES)] = {0}; \
  struct iovec byte = {&(char){0}, 1};                                 \
  struct msghdr name = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = room, .msg_controllen = sizeof room}

/* usage.c */
void exclude_template_from_usage(void);

/* paths.c */
typedef int link_reader(const char *path, bool is_last, char *target, void *context);
int resolve_path(char *resolved, const char *path, link_reader *read_link, void *context);
bool is_within(const char *folder, const char *path);

/* grants.c */
enum entry_kind { SHOWN, MASKED, LINK };
struct entry {
  enum entry_kind kind;
  char *path, *target; /* the path has no links in it; only a link has a target */
  char access;         /* 'r', 'w' or 0 */
  bool is_folder;
  uint64_t device, inode;
};
struct entries {
  struct entry *items;
  size_t count;
};
enum visibility { INVISIBLE, NAME_ONLY, VISIBLE };
void load_grants(char **grants, int ruleset);
const struct entries *current_layout(void);
enum visibility visibility_of(const char *path);
bool is_granted(const char *path, bool for_writing);
void append_entry(struct entries *entries, struct entry entry);
void clear_entries(struct entries *entries);

/* view.c */
bool set_up_views(void);
void select_view(const struct entries *layout);
const char *view_root(void); /* "" where there are no views */

/* landlock.c */
int landlock_abi(void);
int create_ruleset(int abi);
void allow_access(int ruleset, int file, bool is_folder, char access);
bool enter_ruleset(int ruleset);

/* seccomp.c */
enum brokering { BROKER_NOTHING, BROKER_OPENS, BROKER_ALL_PATHS };
int install_policy_filter(enum policy policy, enum brokering brokering); /* the listener, 0, or -1 */
bool install_signal_filter(pid_t self);
bool install_fork_filter(pid_t self);

/* broker.c */
#define LET_KERNEL_DECIDE INT64_MIN
#define ALREADY_ANSWERED (INT64_MIN + 1)
struct call {
  uint64_t id;
  uint32_t thread, flags;
  struct seccomp_data data;
};
struct broker {
  enum policy policy;
  enum brokering brokering;
  int output; /* the run's stdout */
};
extern struct broker broker;
bool start_broker(enum policy policy, enum brokering brokering); /* installs the policy's filter */
void lock_broker(void);
void unlock_broker(void);
void send_answer(const struct call *call, int64_t result);
bool is_call_pending(const struct call *call);
int64_t inject_fd(const struct call *call, int file, uint64_t open_flags);

/* path-calls.c and shared-memory.c answer a call with its result, a negated errno or one of the above. */
int64_t answer_path_call(const struct call *call);
int64_t answer_shared_mapping(const struct call *call);

/* procfs.c */
const char *host_path(const char *path);
pid_t process_of(pid_t thread);
int read_proc_link(pid_t thread, const char *path, bool is_last, char *target);
int read_magic_link(const char *path, char *target);
bool is_proc_file(const char *path);
bool is_descriptor_link(const char *path);

#else
#define OPEN_AT(folder, path, flags) openat(folder, path, (flags) | O_CLOEXEC, 0600)
#define STAT_AT(folder, path, status) fstatat(folder, path, status, AT_SYMLINK_NOFOLLOW)
#define STAT_FILE(file, status) fstat(file, status)
#endif

#endif
