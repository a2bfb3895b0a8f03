/* The system calls that the filter decides by number alone. seccomp.c has those that depend on an
 * argument; every other call fails. */

static const uint32_t ALWAYS_ALLOWED[] = {
    /* Open files */
    SYS_read,
    SYS_write,
    SYS_readv,
    SYS_writev,
    SYS_pread64,
    SYS_pwrite64,
    SYS_preadv,
    SYS_pwritev,
    SYS_lseek,
    SYS_close,
    SYS_dup,
    SYS_dup3,
    SYS_pipe2,
    SYS_fstat,
    SYS_fstatfs,
    SYS_ftruncate,
    SYS_fadvise64,
    SYS_getdents64,
    SYS_sendfile,
    SYS_fchdir,
    SYS_getcwd,
    SYS_umask,
    /* Memory */
    SYS_brk,
    SYS_munmap,
    SYS_mremap,
    SYS_mprotect,
    SYS_madvise,
    SYS_mincore,
    SYS_msync,
    SYS_membarrier,
    SYS_get_mempolicy,
    /* Threads and exit */
    SYS_futex,
    SYS_set_tid_address,
    SYS_set_robust_list,
    SYS_rseq,
    SYS_sched_yield,
    SYS_sched_getaffinity,
    SYS_sched_getparam,
    SYS_sched_getscheduler,
    SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
    SYS_getcpu,
    SYS_exit,
    SYS_exit_group,
    SYS_wait4,
    SYS_waitid,
    /* Signals. Landlock, the PID namespace or a filter for each run confines kill and tgkill. */
    SYS_rt_sigaction,
    SYS_rt_sigprocmask,
    SYS_rt_sigreturn,
    SYS_rt_sigsuspend,
    SYS_rt_sigpending,
    SYS_rt_sigtimedwait,
    SYS_sigaltstack,
    SYS_restart_syscall,
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    /* Waiting and time */
    SYS_ppoll,
    SYS_pselect6,
    SYS_epoll_create1,
    SYS_epoll_ctl,
    SYS_epoll_pwait,
    SYS_eventfd2,
    SYS_nanosleep,
    SYS_clock_nanosleep,
    SYS_clock_gettime,
    SYS_clock_getres,
    SYS_gettimeofday,
    SYS_times,
    SYS_getitimer,
    SYS_setitimer,
    SYS_timer_create,
    SYS_timer_settime,
    SYS_timer_gettime,
    SYS_timer_delete,
    SYS_timerfd_create,
    SYS_timerfd_settime,
    SYS_timerfd_gettime,
    /* Facts about itself and the machine */
    SYS_getpid,
    SYS_getppid,
    SYS_gettid,
    SYS_getuid,
    SYS_geteuid,
    SYS_getgid,
    SYS_getegid,
    SYS_getresuid,
    SYS_getresgid,
    SYS_getgroups,
    SYS_getpgid,
    SYS_getrusage,
    SYS_getrlimit,
    SYS_setrlimit,
    SYS_uname,
    SYS_sysinfo,
    SYS_getrandom,
#ifdef __x86_64__
    /* Older forms of the above, which arm64 never had */
    SYS_getdents,
    SYS_dup2,
    SYS_pipe,
    SYS_poll,
    SYS_select,
    SYS_epoll_create,
    SYS_epoll_wait,
    SYS_eventfd,
    SYS_pause,
    SYS_alarm,
    SYS_time,
    SYS_getpgrp,
    SYS_arch_prctl,
#endif
};

/* Landlock controls access to the path, and the view or the broker hides it. path-calls.c has a row for
 * each. */
static const uint32_t PATH_SYSCALLS[] = {
    SYS_newfstatat, SYS_statfs,   SYS_faccessat, SYS_readlinkat, SYS_chdir,
    SYS_mkdirat,    SYS_unlinkat, SYS_renameat,  SYS_execve,
#ifdef __x86_64__
    SYS_stat,       SYS_lstat,    SYS_access,    SYS_readlink,   SYS_mkdir,
    SYS_rmdir,      SYS_unlink,   SYS_rename,
#endif
};

static const uint32_t ALLOWED_FOR_TOOLS[] = {
    SYS_flock, SYS_recvfrom, SYS_recvmsg, SYS_shutdown,
#ifdef __x86_64__
    SYS_fork,  SYS_vfork,
#endif
};

static const uint32_t HARD_LINK_SYSCALLS[] = {
    SYS_linkat,
#ifdef __x86_64__
    SYS_link,
#endif
};

/* These report success and do nothing. Landlock does not govern changes to a file's metadata, yet
 * linkers and library functions that copy a file insist on them. No run's files need to outlast a
 * power cut, and time spent waiting for the disk is not charged to a run. Mono aborts unless it
 * can set its threads' scheduling. */
static const uint32_t FAKED_SYSCALLS[] = {
    SYS_fchmod,         SYS_fchmodat,  SYS_fchown,
    SYS_fchownat,       SYS_utimensat, SYS_flock,
    SYS_fsync,          SYS_fdatasync, SYS_sched_setscheduler,
    SYS_sched_setparam,
#ifdef __x86_64__
    SYS_chmod,          SYS_chown,     SYS_lchown,
    SYS_utime,          SYS_utimes,
#endif
};

/* These fail as on a file system that lacks them, which callers are ready for. */
static const uint32_t UNSUPPORTED[] = {
    SYS_fallocate, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr, SYS_llistxattr, SYS_flistxattr,
};

/* These fail with "not permitted". Calls named nowhere fail with "not implemented", which makes
 * C libraries fall back from clone3 and openat2, whose arguments a filter can't see. */
static const uint32_t FORBIDDEN[] = {
    SYS_socket,
    SYS_socketpair,
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_setsid,
    SYS_setpgid,
    SYS_truncate,
    SYS_symlinkat,
    SYS_mknodat,
#ifdef __x86_64__
    SYS_fork,
    SYS_vfork,
    SYS_symlink,
    SYS_mknod,
#endif
};
