/* A run's resource limits come from its request, never from the shell that started the judge. */
#include "supervisor.h"

#include <sys/resource.h>

enum { OPEN_FILES = 512, STACK_MARGIN = 8 << 20 };

/* Runtimes reserve far more addresses than they touch. */
static const rlim_t ADDRESS_MARGIN = (rlim_t)4 << 30;

static const int RESOURCES[] = {[STACK_SIZE] = RLIMIT_STACK,
                                [CPU_TIME] = RLIMIT_CPU,
                                [FILE_SIZE] = RLIMIT_FSIZE,
                                [ADDRESS_SPACE] = RLIMIT_AS,
                                [DATA_SIZE] = RLIMIT_DATA};
static rlim_t ceilings[COUNT(RESOURCES)];

static bool set_limit(int resource, rlim_t soft, rlim_t hard) {
  return setrlimit(resource, &(struct rlimit){soft, hard}) == 0;
}

static struct rlimit get_limit(int resource) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) < 0) quit(EXIT_BROKEN, "cannot read a resource limit");
  return limit;
}

/* Raising a hard limit takes a capability outside any user namespace, so the keeper does this. */
void raise_inherited_limits(void) {
  for (size_t name = STACK_SIZE; name < COUNT(RESOURCES); name++) {
    struct rlimit limit = get_limit(RESOURCES[name]);
    bool is_lifted = set_limit(RESOURCES[name], limit.rlim_cur, RLIM_INFINITY);
    ceilings[name] = is_lifted ? RLIM_INFINITY : limit.rlim_max;
    if (name != STACK_SIZE && !set_limit(RESOURCES[name], ceilings[name], ceilings[name]))
      quit(EXIT_BROKEN, "cannot raise a resource limit");
  }
}

/* Lowers a limit for good. An inherited limit that is already lower stays. */
static void lower_limit(int resource, rlim_t most) {
  rlim_t inherited = get_limit(resource).rlim_max;
  rlim_t value = SMALLER(most, inherited);
  if (!set_limit(resource, value, value)) quit(EXIT_BROKEN, "cannot lower a resource limit");
}

void limit_inherited_resources(void) {
  /* The kernel skips even a piped core dump when the limit is exactly 1. */
  lower_limit(RLIMIT_CORE, 1);
  lower_limit(RLIMIT_NOFILE, OPEN_FILES);
}

uint32_t stack_limit_kb(void) {
  return ceilings[STACK_SIZE] == RLIM_INFINITY ? 0
                                               : (uint32_t)SMALLER(ceilings[STACK_SIZE] / 1024, UINT32_MAX);
}

static rlim_t needed(enum rlimit_name name, const struct command *command) {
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
      return (rlim_t)LARGER(command->output_bytes, limits->disk_bytes) + 1;
    default:
      return 2 * memory + ADDRESS_MARGIN;
  }
}

/* The stack comes last, since a run can start without all of it. */
enum rlimit_name find_low_rlimit(const struct command *command) {
  enum rlimit_name name = DATA_SIZE;
  while (name != NO_RLIMIT && ceilings[name] >= needed(name, command)) name--;
  return name;
}

bool limit_run(const struct command *command) {
  rlim_t stack = needed(STACK_SIZE, command);
  rlim_t cpu = needed(CPU_TIME, command);
  rlim_t file = needed(FILE_SIZE, command);
  /* The stack's hard limit stays, for programs that raise their own. */
  return set_limit(RLIMIT_STACK, SMALLER(stack, ceilings[STACK_SIZE]), ceilings[STACK_SIZE]) &&
         set_limit(RLIMIT_CPU, cpu, cpu) && set_limit(RLIMIT_FSIZE, file, file);
}
