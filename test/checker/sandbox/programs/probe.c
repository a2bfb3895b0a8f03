/* probe ACTION [FIRST [SECOND]]
 *
 * Prints "done" or "refused". With no arguments it reads them from stdin, so that it can be judged. */
#include "probe.h"

const char *first, *second;

int main(int count, char **arguments) {
  static char words[3][4096];
  for (int index = 0; index < 3; index++) {
    if (index + 1 < count) snprintf(words[index], sizeof words[index], "%s", arguments[index + 1]);
    else if (count == 1 && scanf("%4095s", words[index]) != 1) break;
  }
  first = words[1];
  second = words[2];
  const struct action *tables[] = {FILE_ACTIONS, PROCESS_ACTIONS, SOCKET_ACTIONS, RESOURCE_ACTIONS, NULL};
  for (const struct action **table = tables; *table; table++) {
    for (const struct action *action = *table; action->name; action++) {
      if (strcmp(action->name, words[0]) != 0) continue;
      puts(action->succeeds() ? "done" : "refused");
      return 0;
    }
  }
  fprintf(stderr, "no action is called %s\n", words[0]);
  return 2;
}
