/* In these actions FIRST is an amount. Those that hold it then wait for SECOND ms. */
#include "probe.h"

#include <pthread.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <time.h>

static char block[MIB];

static bool hold(void) { return usleep(1000 * (useconds_t)atoi(second)) == 0; }

static bool spin_ms(void) {
  while (clock() / (CLOCKS_PER_SEC / 1000) < atoi(first)) continue;
  return true;
}

static bool use_mib(void) {
  size_t size = (size_t)atoi(first) * MIB;
  volatile char *memory = malloc(size);
  for (size_t at = 0; at < size; at += 4096) memory[at] = 1;
  return hold();
}

static void *use_mib_and_exit(void *unused) {
  (void)unused;
  puts(use_mib() ? "done" : "refused");
  exit(0);
}

static bool use_mib_without_main_thread(void) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, use_mib_and_exit, NULL) != 0) return false;
  pthread_exit(NULL);
}

static void *idle(void *unused) {
  sleep(LONGEST_LIFE_SECONDS);
  return unused;
}

static bool start_threads(void) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, MIB / 4);
  for (int count = atoi(first); count > 0; count--)
    if (pthread_create(&thread, &small, idle, NULL) != 0) return false;
  return hold();
}

static bool write_mib(int file, int count) {
  while (count-- > 0)
    if (write(file, block, MIB) != MIB) return false;
  return true;
}

static bool print_mib(void) {
  signal(SIGXFSZ, SIG_IGN);
  return write_mib(STDOUT_FILENO, atoi(first));
}

static bool complain_mib(void) { return write_mib(STDERR_FILENO, atoi(first)); }

static bool make_files(int mib_each, bool unlinked) {
  for (int count = atoi(first); count > 0; count--) {
    char name[] = "file-XXXXXX";
    int file = mkstemp(name);
    if (file < 0 || (unlinked && unlink(name) < 0) || !write_mib(file, mib_each)) return false;
    if (!unlinked) close(file);
  }
  return hold();
}

static bool fill_mib(void) { return make_files(1, false); }
static bool fill_mib_unlinked(void) { return make_files(1, true); }
static bool make_empty_files(void) { return make_files(0, false); }

static bool in_children(int count, bool (*action)(void)) {
  while (count-- > 0)
    if (fork() == 0) _exit(!action());
  bool all = true;
  for (int status; wait(&status) > 0;) all &= status == 0;
  return all;
}

static bool spin_in_children(void) { return in_children(4, spin_ms); }
static bool use_mib_in_children(void) { return in_children(4, use_mib); }
static bool start_children(void) { return in_children(atoi(first), hold); }

static bool map_shared(int file, int flags) {
  return mmap(NULL, MIB, PROT_READ | PROT_WRITE, MAP_SHARED | flags, file, 0) != MAP_FAILED;
}

static char *shared_mib(int count) {
  return mmap(NULL, (size_t)count * MIB, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

/* Maps FIRST MiB, and touches SECOND. */
static bool use_shared(void) {
  char *memory = shared_mib(atoi(first));
  return memory != MAP_FAILED && memset(memory, 1, (size_t)atoi(second) * MIB);
}

static void *use_shared_in_thread(void *unused) { return use_shared() ? &block : unused; }

static bool use_shared_in_threads(void) {
  pthread_t threads[4];
  int made = 0;
  for (int index = 0; index < 4; index++) pthread_create(threads + index, NULL, use_shared_in_thread, NULL);
  void *result;
  for (int index = 0; index < 4; index++) made += pthread_join(threads[index], &result) == 0 && result;
  return made == 4;
}

/* Succeeds if the pages keep their bytes after they have left the resident set. */
static bool hide_in_shared(void) {
  char *memory = shared_mib(atoi(first));
  if (memory == MAP_FAILED) return false;
  for (char *part = memory; part < memory + (size_t)atoi(first) * MIB; part += MIB)
    madvise(memset(part, 1, MIB), MIB, MADV_DONTNEED);
  return *memory == 1 && hold();
}

/* Touches one byte in each 64 KiB of FIRST MiB, after asking for huge pages. */
static bool use_sparse(void) {
  size_t size = (size_t)atoi(first) * MIB;
  char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(memory, size, MADV_HUGEPAGE);
  for (size_t at = 0; at < size; at += 65536) memory[at] = 1;
  return true;
}

static bool shared_zero(void) { return map_shared(open("/dev/zero", O_RDWR), 0); }
static bool memory_file(void) { return syscall(SYS_memfd_create, "probe", 0) >= 0; }

static bool shared_segment(void) {
  int id = shmget(IPC_PRIVATE, 4096, 0600);
  if (id >= 0) shmctl(id, IPC_RMID, NULL);
  return id >= 0;
}

static bool message_queue(void) {
  int id = msgget(IPC_PRIVATE, 0600);
  if (id >= 0) msgctl(id, IPC_RMID, NULL);
  return id >= 0;
}

static bool semaphore(void) {
  int id = semget(IPC_PRIVATE, 1, 0600);
  if (id >= 0) semctl(id, 0, IPC_RMID);
  return id >= 0;
}

const struct action RESOURCE_ACTIONS[] = {
    {"spin", spin_ms},
    {"memory", use_mib},
    {"memory-without-main-thread", use_mib_without_main_thread},
    {"threads", start_threads},
    {"print", print_mib},
    {"complain", complain_mib},
    {"fill", fill_mib},
    {"fill-unlinked", fill_mib_unlinked},
    {"empty-files", make_empty_files},
    {"spin-in-children", spin_in_children},
    {"memory-in-children", use_mib_in_children},
    {"children", start_children},
    {"use-shared", use_shared},
    {"use-shared-in-threads", use_shared_in_threads},
    {"hide-in-shared", hide_in_shared},
    {"use-sparse", use_sparse},
    {"shared-zero", shared_zero},
    {"memfd", memory_file},
    {"shmget", shared_segment},
    {"msgget", message_queue},
    {"semget", semaphore},
    {0},
};
