#include "support/confined.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static void limit(int resource, long most) {
    setrlimit(resource, &(struct rlimit){(rlim_t)most, (rlim_t)most});
}

static void confine(confinement how, const char *errors) {
    dup2(how.output > 0 ? how.output : open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(open(errors, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
#ifndef __SANITIZE_ADDRESS__
    limit(RLIMIT_AS, 4L << 30);
#endif
    limit(RLIMIT_CPU, 30);
    if (how.file_bytes > 0)
        limit(RLIMIT_FSIZE, how.file_bytes);
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);
    signal(SIGINT, SIG_DFL); // a job in the background starts by ignoring it
    alarm(120);
}

pid_t start_arguments(confinement how, const char *const *arguments) {
    const char *program = program_path(arguments[0]), *errors = scratch(".stderr");
    const pid_t child = fork();
    require(child >= 0, "cannot start %s", program);
    if (child > 0)
        return child;
    confine(how, errors);
    execv(program, (char *const *)arguments);
    _exit(127);
}

run_result await_confined(pid_t child) {
    const int status = await_status(child);
    return (run_result){status, .err = read_file(scratch(".stderr")).data};
}
