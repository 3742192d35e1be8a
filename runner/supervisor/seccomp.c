/*
 * The seccomp layer: an allow-list. Any other call fails with ENOSYS, which libraries take as a cue to try
 * an older call, and which lets a harmless system("pause") go by.
 */
#include "supervisor.h"
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#define ON_X86(...) __VA_ARGS__
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#define ON_X86(...)
#else
#error "grade runs on x86-64 and arm64"
#endif

#define CALL_NUMBERS 512
#define ALLOW SECCOMP_RET_ALLOW
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))
#define LOW_HALF(argument) (offsetof(struct seccomp_data, args) + 8 * (argument))
#define HIGH_HALF(argument) (LOW_HALF(argument) + 4)

static const int for_everyone[] = {
    /* open files and pipes */
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_fadvise64, SYS_sendfile,
    SYS_copy_file_range, ON_X86(SYS_dup2, SYS_pipe, SYS_creat, )
    /* looking at files */
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_readlinkat, SYS_getdents64,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, ON_X86(SYS_stat, SYS_lstat, SYS_access, SYS_readlink, )
    /* memory */
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    /* threads and waiting */
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_wait4, SYS_waitid,
    ON_X86(SYS_arch_prctl, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause, )
    /* clocks and its own signals */
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, ON_X86(SYS_time, SYS_alarm, )
    /* facts about itself */
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_getrusage, SYS_getrlimit, SYS_setrlimit, SYS_getpriority,
    SYS_getcpu, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_capget,
    /* starting and ending */
    SYS_execve, SYS_exit, SYS_exit_group,
};

/* A program gets none of these: a file that it cannot unlink or move is a file that we can measure. */
static const int for_compilers[] = {
    SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_flock, SYS_recvfrom,
    ON_X86(SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_link, SYS_symlink, SYS_fork, SYS_vfork, SYS_getpgrp, )
};

/* Landlock does not guard metadata, so these do nothing. They report success, as linkers insist on it. */
static const int ignored_for_compilers[] = {SYS_fchmod, SYS_fchmodat, SYS_utimensat, ON_X86(SYS_chmod, )};

static struct sock_filter filter[512];
static unsigned short filter_length;

static void emit(uint16_t code, uint32_t operand, uint8_t skip_if_true, uint8_t skip_if_false) {
  filter[filter_length++] = (struct sock_filter){code, skip_if_true, skip_if_false, operand};
}

static void load(uint32_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }

static void decide(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }

static void decide_if(uint16_t test, uint32_t operand, uint32_t action) {
  emit(BPF_JMP | test | BPF_K, operand, 0, 1);
  decide(action);
}

static void decide_unless(uint16_t test, uint32_t operand, uint32_t action) {
  emit(BPF_JMP | test | BPF_K, operand, 1, 0);
  decide(action);
}

static void decide_if_flags(int argument, uint32_t mask, uint32_t flags, uint32_t action) {
  load(LOW_HALF(argument));
  emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
  decide_if(BPF_JEQ, flags, action);
}

/* The instructions from here to end_rule apply to one call. */
static int begin_rule(int call) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 0);
  return filter_length;
}

static void end_rule(int start, uint32_t otherwise) {
  decide(otherwise);
  filter[start - 1].jf = filter_length - start;
}

static void allow_values(int call, int argument, int error, const uint32_t *values, size_t count) {
  int rule = begin_rule(call);
  load(LOW_HALF(argument));
  for (size_t i = 0; i < count; i++) decide_if(BPF_JEQ, values[i], ALLOW);
  end_rule(rule, REFUSE(error));
}

#define ALLOW_ONLY(call, argument, error, ...) \
  allow_values(call, argument, error, (uint32_t[]){__VA_ARGS__}, COUNT(((uint32_t[]){__VA_ARGS__})))

static void restrict_open(int call, int flags) {
  int rule = begin_rule(call);
  /* A nameless file cannot be measured. */
  decide_if_flags(flags, O_TMPFILE, O_TMPFILE, REFUSE(EOPNOTSUPP));
  /* Landlock before Linux 6.2 lets this empty any readable file. */
  decide_if_flags(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, REFUSE(EACCES));
  decide_if_flags(flags, O_ACCMODE, O_ACCMODE, REFUSE(EACCES));
  end_rule(rule, ALLOW);
}

static void restrict_mmap(void) {
  struct sysinfo machine;
  must(sysinfo(&machine), "read the memory size");
  uint64_t capacity = (uint64_t)(machine.totalram + machine.totalswap) * machine.mem_unit;
  int rule = begin_rule(SYS_mmap);
  /* Shared memory keeps its pages after they leave the resident set. */
  decide_if_flags(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS, REFUSE(EPERM));
  /* Runtimes reserve address space that they never use. */
  decide_if_flags(3, MAP_NORESERVE, MAP_NORESERVE, ALLOW);
  decide_if_flags(2, PROT_WRITE, 0, ALLOW);
  /* The kernel refuses more than the machine has. We refuse it first, to know that it was asked for. */
  load(HIGH_HALF(1));
  decide_if(BPF_JGT, capacity >> 32, SECCOMP_RET_USER_NOTIF);
  decide_unless(BPF_JEQ, capacity >> 32, ALLOW);
  load(LOW_HALF(1));
  decide_if(BPF_JGT, (uint32_t)capacity, SECCOMP_RET_USER_NOTIF);
  end_rule(rule, ALLOW);
}

static void restrict_clone(bool may_fork) {
  int rule = begin_rule(SYS_clone);
  load(LOW_HALF(0));
  decide_if(BPF_JSET,
            CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_PARENT,
            REFUSE(EPERM));
  decide_if(BPF_JSET, CLONE_THREAD, ALLOW);
  end_rule(rule, may_fork ? ALLOW : REFUSE(EPERM));
}

/* Node makes its output pipes non-blocking, and then loses what is still queued at process.exit(). */
static void keep_output_blocking(int call, uint32_t command) {
  int rule = begin_rule(call);
  load(LOW_HALF(1));
  emit(BPF_JMP | BPF_JEQ | BPF_K, command, 0, 5);
  load(LOW_HALF(0));
  decide_if(BPF_JEQ, STDOUT_FILENO, REFUSE(0));
  decide_if(BPF_JEQ, STDERR_FILENO, REFUSE(0));
  /* Any other use goes on to the call's general rule. */
  load(offsetof(struct seccomp_data, nr));
  filter[rule - 1].jf = filter_length - rule;
}

static void restrict_arguments(bool may_fork) {
  uint32_t self = getpid();
  keep_output_blocking(SYS_ioctl, FIONBIO);
  keep_output_blocking(SYS_fcntl, F_SETFL);
  restrict_mmap();
  restrict_clone(may_fork);
  restrict_open(SYS_openat, 2);
  ON_X86(restrict_open(SYS_open, 1);)
  ALLOW_ONLY(SYS_kill, 0, EPERM, self);
  ALLOW_ONLY(SYS_tkill, 0, EPERM, self);
  ALLOW_ONLY(SYS_tgkill, 0, EPERM, self);
  ALLOW_ONLY(SYS_prlimit64, 0, EPERM, 0, self);
  /* No locks or leases, which others can see; no F_SETOWN, which signals; no larger pipes. */
  ALLOW_ONLY(SYS_fcntl, 1, EINVAL, F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL);
  ALLOW_ONLY(SYS_ioctl, 1, ENOTTY, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX);
  ALLOW_ONLY(SYS_prctl, 0, EINVAL, PR_SET_NAME, PR_GET_NAME);
  /* It would take disk space faster than we can look. On this answer its callers write the file instead. */
  decide_if(BPF_JEQ, SYS_fallocate, REFUSE(EOPNOTSUPP));
  /* The starting child needs this one. */
  ALLOW_ONLY(SYS_unshare, 0, EPERM, CLONE_FILES);
  /* Java's file channels and Rust's compiler need a connected pair, which is a pipe in all but name. */
  ALLOW_ONLY(SYS_socketpair, 1, EPERM, SOCK_STREAM, SOCK_STREAM | SOCK_CLOEXEC, SOCK_SEQPACKET | SOCK_CLOEXEC);
  if (!may_fork) return;
  for (size_t i = 0; i < COUNT(ignored_for_compilers); i++) decide_if(BPF_JEQ, ignored_for_compilers[i], REFUSE(0));
}

/* One test per run of consecutive numbers: the kernel compiles the filter anew for every program. */
static void allow_listed_calls(bool may_fork) {
  bool allowed[CALL_NUMBERS + 1] = {0};
  for (size_t i = 0; i < COUNT(for_everyone); i++) allowed[for_everyone[i]] = true;
  for (size_t i = 0; i < COUNT(for_compilers); i++) allowed[for_compilers[i]] = may_fork;
  for (int call = CALL_NUMBERS - 1; call >= 0; call--) {
    if (call > 0 && allowed[call] == allowed[call - 1]) continue;
    decide_if(BPF_JGE, call, allowed[call] ? ALLOW : REFUSE(ENOSYS));
  }
  decide(REFUSE(ENOSYS));
}

bool seccomp_available(void) {
  uint32_t action = SECCOMP_RET_USER_NOTIF;
  return syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0;
}

/* Returns the descriptor on which impossible allocations are announced, or -1. */
int seccomp_confine(bool may_fork) {
  load(offsetof(struct seccomp_data, arch));
  decide_unless(BPF_JEQ, ARCHITECTURE, SECCOMP_RET_KILL_PROCESS);
  load(offsetof(struct seccomp_data, nr));
  restrict_arguments(may_fork);
  allow_listed_calls(may_fork);

  struct sock_fprog program = {filter_length, filter};
  /* Without SPEC_ALLOW, older kernels slow every filtered program down. */
  const unsigned flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  int listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
  /* There can be one listener only, and WSL2 may hold it. Such an allocation then fails unannounced. */
  if (listener < 0) must(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program), "apply the seccomp filter");
  return listener;
}

bool seccomp_refuse_allocation(int listener) {
  struct seccomp_notif call = {0};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) < 0) return false;
  struct seccomp_notif_resp answer = {.id = call.id, .error = -ENOMEM};
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
  return true;
}
