/* Every action is bounded, and touches only what its arguments name or what it makes itself. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20, LONGEST_LIFE_SECONDS = 120 };

struct action {
  const char *name;
  bool (*succeeds)(void);
};

/* Each table ends with an empty row. */
extern const struct action FILE_ACTIONS[], PROCESS_ACTIONS[], SOCKET_ACTIONS[], RESOURCE_ACTIONS[];

/* The action's arguments. */
extern const char *first, *second;

/* Opens a listener of each kind, and prints the TCP and UDP ports. */
bool listen_in(const char *folder);
