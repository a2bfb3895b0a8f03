/* Sets a run's rlimits from its request, never from the shell that started the judge, and detects
 * inherited hard limits that are too low. */
#include "supervisor.h"

#include <sys/resource.h>

enum { MAX_OPEN_FILES = 512, STACK_MARGIN = 8 << 20 };

/* Runtimes reserve far more addresses than they touch. */
static const rlim_t ADDRESS_MARGIN = (rlim_t)4 << 30;

static const int RESOURCES[] = {[STACK_SIZE] = RLIMIT_STACK,
                                [CPU_TIME] = RLIMIT_CPU,
                                [FILE_SIZE] = RLIMIT_FSIZE,
                                [ADDRESS_SPACE] = RLIMIT_AS,
                                [DATA_SIZE] = RLIMIT_DATA};
static rlim_t hard_limits[ARRAY_SIZE(RESOURCES)];

static bool set_limit(int resource, rlim_t soft, rlim_t hard) {
  return setrlimit(resource, &(struct rlimit){soft, hard}) == 0;
}

static struct rlimit get_limit(int resource) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) < 0) die(EXIT_INTERNAL_ERROR, "cannot read a resource limit");
  return limit;
}

/* Raising a hard limit takes a capability outside any user namespace, so the keeper does this. */
void raise_inherited_limits(void) {
  for (size_t name = STACK_SIZE; name < ARRAY_SIZE(RESOURCES); name++) {
    struct rlimit limit = get_limit(RESOURCES[name]);
    bool is_lifted = set_limit(RESOURCES[name], limit.rlim_cur, RLIM_INFINITY);
    hard_limits[name] = is_lifted ? RLIM_INFINITY : limit.rlim_max;
    if (name != STACK_SIZE && !set_limit(RESOURCES[name], hard_limits[name], hard_limits[name]))
      die(EXIT_INTERNAL_ERROR, "cannot raise a resource limit");
  }
}

/* Lowers both the soft and the hard limit. An inherited limit that is already lower stays. */
static void lower_limit(int resource, rlim_t max) {
  rlim_t inherited = get_limit(resource).rlim_max;
  rlim_t value = MIN(max, inherited);
  if (!set_limit(resource, value, value)) die(EXIT_INTERNAL_ERROR, "cannot lower a resource limit");
}

void limit_inherited_resources(void) {
  /* The kernel skips even a piped core dump when the limit is exactly 1. */
  lower_limit(RLIMIT_CORE, 1);
  lower_limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
}

uint32_t stack_limit_kb(void) {
  return hard_limits[STACK_SIZE] == RLIM_INFINITY ? 0
                                                  : (uint32_t)MIN(hard_limits[STACK_SIZE] / 1024, UINT32_MAX);
}

static rlim_t required_limit(enum rlimit_name name, const struct command *command) {
  const struct limits *limits = &command->limits;
  rlim_t memory = (rlim_t)limits->memory_kb * 1024;
  switch (name) {
    case STACK_SIZE:
      /* With the margin, endless recursion passes the memory limit before it crashes. */
      return memory + STACK_MARGIN;
    case CPU_TIME:
      /* Only a backstop: the supervisor's watch is finer. */
      return limits->cpu_ms / 1000 + 3;
    case FILE_SIZE:
      /* One byte more than is allowed, so that passing the limit shows in the file's size. */
      return (rlim_t)MAX(command->output_bytes, limits->disk_bytes) + 1;
    default:
      return 2 * memory + ADDRESS_MARGIN;
  }
}

/* Finds an inherited limit that is too low. The stack is checked last, since a run can start with less. */
enum rlimit_name find_low_rlimit(const struct command *command) {
  enum rlimit_name name = DATA_SIZE;
  while (name != NO_RLIMIT && hard_limits[name] >= required_limit(name, command)) name--;
  return name;
}

bool limit_run(const struct command *command) {
  rlim_t stack = required_limit(STACK_SIZE, command);
  rlim_t cpu = required_limit(CPU_TIME, command);
  rlim_t file = required_limit(FILE_SIZE, command);
  /* The stack's hard limit stays, for programs that raise their own. */
  return set_limit(RLIMIT_STACK, MIN(stack, hard_limits[STACK_SIZE]), hard_limits[STACK_SIZE]) &&
         set_limit(RLIMIT_CPU, cpu, cpu) && set_limit(RLIMIT_FSIZE, file, file);
}
