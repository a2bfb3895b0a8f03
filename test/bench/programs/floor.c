/* floor PROGRAM INPUT RUNS: the minimum cost of running a test, with no sandbox and no output check. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments) {
  if (count != 4 || dup2(open(arguments[2], O_RDONLY), 0) < 0 || dup2(open("/dev/null", O_WRONLY), 1) < 0) return 1;
  char *command[] = {arguments[1], NULL};
  for (int runs = atoi(arguments[3]), status; runs > 0; runs--) {
    lseek(0, 0, SEEK_SET);
    if (vfork() == 0) {
      execve(command[0], command, command + 1);
      _exit(127);
    }
    if (wait(&status) < 0 || status != 0) return 1;
  }
}
