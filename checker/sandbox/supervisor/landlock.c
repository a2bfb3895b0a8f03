/* Builds the Landlock ruleset, which decides which files a run may open. The constants are defined here
 * because a system's headers are often older than its kernel. */
#include "supervisor.h"

#ifdef __linux__

#ifndef SYS_landlock_create_ruleset
#define SYS_landlock_create_ruleset 444
#define SYS_landlock_add_rule 445
#define SYS_landlock_restrict_self 446
#endif

enum { CREATE_RULESET_VERSION = 1, RULE_PATH_BENEATH = 1 };
enum { NET_TCP = 3 /* ABI 4 */, SCOPE_SOCKETS_AND_SIGNALS = 3 /* ABI 6 */ };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5,
  MAKE_DIR = 1 << 7,
  MAKE_REG = 1 << 8,
  REFER = 1 << 13,     /* ABI 2 */
  TRUNCATE = 1 << 14,  /* ABI 3 */
  IOCTL_DEV = 1 << 15, /* ABI 5 */

  ABI_1_RIGHTS = REFER - 1,
  FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
  MAY_READ = EXECUTE | READ_FILE | READ_DIR,
  MAY_REOPEN = READ_FILE | WRITE_FILE | TRUNCATE,
  /* No links, FIFOs, sockets or devices, which could redirect or block the judge when it reads the folder. */
  MAY_WRITE = MAY_READ | MAY_REOPEN | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER,
};

struct ruleset_attributes {
  uint64_t handled_files, handled_network, scoped;
};

struct path_rule {
  uint64_t allowed;
  int32_t parent;
} __attribute__((packed));

int landlock_abi(void) { return (int)syscall(SYS_landlock_create_ruleset, NULL, 0L, CREATE_RULESET_VERSION); }

static uint64_t handled_rights;

/* The access is 'r', 'w', or 's' to reopen a stream. */
void allow_access(int ruleset, int file, bool is_folder, char access) {
  uint64_t rights = access == 'w' ? MAY_WRITE : access == 's' ? MAY_REOPEN : MAY_READ;
  struct path_rule rule = {.allowed = rights & handled_rights, .parent = file};
  if (!is_folder) rule.allowed &= FILE_RIGHTS;
  if (PRIVILEGED(landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule) < 0)
    die(EXIT_INTERNAL_ERROR, "cannot add a Landlock rule");
}

int create_ruleset(int abi) {
  handled_rights =
      ABI_1_RIGHTS | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0) | (abi >= 5 ? IOCTL_DEV : 0);
  /* An older kernel takes the longer structure as long as the fields it lacks are zero. */
  struct ruleset_attributes attributes = {handled_rights, abi >= 4 ? NET_TCP : 0,
                                          abi >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
  int ruleset = (int)PRIVILEGED(landlock_create_ruleset, &attributes, sizeof attributes, 0);
  if (ruleset < 0) die(EXIT_INTERNAL_ERROR, "cannot create a Landlock ruleset");
  /* For /dev/stdin and /dev/stdout, when they are too large to be kept in memory. */
  int streams = OPEN_AT(AT_FDCWD, "streams", O_PATH);
  allow_access(ruleset, streams, true, 's');
  close(streams);
  return ruleset;
}

bool enter_ruleset(int ruleset) { return PRIVILEGED(landlock_restrict_self, ruleset, 0, 0) == 0; }

#endif
