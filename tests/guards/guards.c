/* Runs the guards, all on a stack of 256 KB, and reports their faults.
 *
 *     guards [--quick] [--roomy] [NAME]
 *
 * --quick leaves out the large samples, and makes some of the spoilt calls. --roomy gives the stack that
 * an unoptimised library needs. NAME is part of a function's, or "deep", "cap" or "steady". */
#include "guards.h"

#include <execinfo.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

#include "samples.h"

long stride = 1;
static size_t stack_size = 256 << 10;
static const char *filter = "";
static char tried[512];
static int faults;

void trying(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(tried, sizeof tried, format, values);
    va_end(values);
}

void fault(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s: ", tried);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    faults++;
}

bool branch(void) {
    int status;
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        faults = 0;
        return true;
    }
    CHECK(waitpid(child, &status, 0) == child);
    faults += status != 0;
    return false;
}

void end_branch(void) { _exit(faults != 0); }

static void crashed(int number) {
    void *frames[24];
    refuses = NULL;
    fault("%s", strsignal(number));
    backtrace_symbols_fd(frames, backtrace(frames, COUNT(frames)), STDERR_FILENO);
    _exit(1);
}

void on_small_stacks(void *(*work)(void *), int count) {
    pthread_t started[8];
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, stack_size) == 0);
    for (int i = 0; i < count; i++) CHECK(pthread_create(&started[i], &attributes, work, NULL) == 0);
    for (int i = 0; i < count; i++) CHECK(pthread_join(started[i], NULL) == 0);
    pthread_attr_destroy(&attributes);
}

static void *run(void *unused) {
    static char handlers_stack[1 << 16];
    const int signals[] = {SIGABRT, SIGBUS, SIGILL, SIGSEGV, SIGALRM};
    CHECK(sigaltstack(&(stack_t){.ss_sp = handlers_stack, .ss_size = sizeof handlers_stack}, NULL) == 0);
    for (size_t i = 0; i < COUNT(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = crashed, .sa_flags = SA_ONSTACK}, NULL);
    /* A hang is then reported with its cause. */
    alarm(1800);

    write_sample_files();
    if (stride == 1 && strstr("cap", filter)) try_under_a_memory_cap();
    try_each_function(filter);
    if (stride == 1 && strstr("deep", filter)) try_deep_input();
    if (strstr("steady", filter)) rebuild_on_eight_threads(stride == 1 ? 100000 : 400);
    return unused;
}

int main(int count, char **arguments) {
    void *frame;
    /* A thread's own arena would hold address space that a cap then cannot take. */
    mallopt(M_ARENA_MAX, 1);
    /* Its first call allocates, which it must not do from within malloc. */
    backtrace(&frame, 1);
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--quick") == 0) stride = 17;
        else if (strcmp(arguments[i], "--roomy") == 0) stack_size = 8 << 20;
        else filter = arguments[i];
    }
    on_small_stacks(run, 1);
    printf("guards: %ld calls, %d faults\n", calls_made, faults);
    return faults != 0;
}
