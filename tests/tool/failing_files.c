/* Preloaded into the command, this makes its Nth change to a file go wrong. FAIL_AT is N. If FAIL_HOW is
 * "kill" the process dies there, and otherwise the call fails. Either way it first says so on stderr. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int fails(void) {
    static atomic_int count;
    if (++count != atoi(getenv("FAIL_AT"))) return 0;
    fputs("injected\n", stderr);
    if (strcmp(getenv("FAIL_HOW"), "kill") == 0) raise(SIGKILL);
    errno = EIO;
    return 1;
}

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

int rename(const char *from, const char *to) { return fails() ? -1 : REAL(rename)(from, to); }
int unlink(const char *path) { return fails() ? -1 : REAL(unlink)(path); }
int remove(const char *path) { return fails() ? -1 : REAL(remove)(path); }
int mkdir(const char *path, mode_t mode) { return fails() ? -1 : REAL(mkdir)(path, mode); }
int rmdir(const char *path) { return fails() ? -1 : REAL(rmdir)(path); }
int ftruncate(int file, off_t length) { return fails() ? -1 : REAL(ftruncate)(file, length); }
int ftruncate64(int file, off64_t length) { return fails() ? -1 : REAL(ftruncate64)(file, length); }
int fflush(FILE *file) {
    return file != stdout && file != stderr && file && fails() ? EOF : REAL(fflush)(file);
}

size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file) {
    return file != stdout && file != stderr && fails() ? 0 : REAL(fwrite)(bytes, size, count, file);
}

int open(const char *path, int flags, ...) {
    if ((flags & O_CREAT) == 0) return REAL(open)(path, flags);
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return fails() ? -1 : REAL(open)(path, flags, mode);
}

/* As Node.js calls them. */
ssize_t write(int file, const void *bytes, size_t count) {
    struct stat info;
    const int is_output = file > STDERR_FILENO && fstat(file, &info) == 0 && S_ISREG(info.st_mode);
    return is_output && fails() ? -1 : REAL(write)(file, bytes, count);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
