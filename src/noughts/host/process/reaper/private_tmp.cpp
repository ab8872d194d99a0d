// A library that is preloaded under Landlock, where the real /tmp and /dev/shm are closed and
// nothing can be mounted over them. It leads a program that insists on those, as Xvfb and Python's
// multiprocessing do, to the folder in NOUGHTS_TMP. It only helps: a program that bypasses it is
// refused by Landlock.
#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

using Buffer = std::array<char, PATH_MAX>;

const char* in_private_folder(const char* name, Buffer& buffer) {
  const char* folder = std::getenv("NOUGHTS_TMP");
  if (folder == nullptr) return nullptr;
  std::snprintf(buffer.data(), buffer.size(), "%s/%s", folder, name);
  return buffer.data();
}

// Whether the path is /dev/stdin, /dev/stdout or /dev/stderr, and that stream is a terminal. Such a
// path leads into /dev/pts, which Landlock closes.
bool names_the_terminal(const char* path) {
  int stream = 0;
  for (const char* name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
    if (std::strcmp(path, name) == 0) return isatty(stream) != 0;
    ++stream;
  }
  return false;
}

// The path to use in place of `path`. One that leads into an existing folder of the real /tmp is
// left alone, since the sandbox's own folders are among those.
const char* redirected(const char* path, Buffer& buffer) {
  constexpr int prefix = sizeof "/tmp/" - 1;
  if (path == nullptr) return path;
  if (names_the_terminal(path)) return "/dev/tty";
  if (std::strncmp(path, "/tmp/", prefix) != 0) return path;
  const int first_part = prefix + static_cast<int>(std::strcspn(path + prefix, "/"));
  std::snprintf(buffer.data(), buffer.size(), "%.*s/", first_part, path);
  const int error = errno;
  const bool is_in_a_folder = syscall(SYS_faccessat, AT_FDCWD, buffer.data(), F_OK) == 0;
  errno = error;
  const char* other = is_in_a_folder ? nullptr : in_private_folder(path + prefix, buffer);
  return other == nullptr ? path : other;
}

template <typename Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// Defines the C function NAME, whose first parameter is a path. All its others are integers or
// pointers, which every 64-bit calling convention of Linux passes alike.
#define REDIRECT(NAME)                                                                  \
  extern "C" long private_##NAME(const char* path, long second, long third) asm(#NAME); \
  long private_##NAME(const char* path, long second, long third) {                      \
    static auto* const function = original<long(const char*, long, long)>(#NAME);       \
    Buffer buffer;                                                                      \
    return function(redirected(path, buffer), second, third);                           \
  }

REDIRECT(open)
REDIRECT(open64)
REDIRECT(fopen)
REDIRECT(fopen64)
REDIRECT(opendir)
REDIRECT(stat)
REDIRECT(stat64)
REDIRECT(lstat)
REDIRECT(lstat64)
REDIRECT(chmod)
REDIRECT(mkdir)
REDIRECT(rmdir)
REDIRECT(unlink)
REDIRECT(remove)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

// The kernel's `access` ignores Landlock, so it would call /var/lib/xkb writable. Xvfb falls back
// on /tmp only if it is told otherwise.
extern "C" int access(const char* path, int mode) noexcept {
  if ((mode & W_OK) != 0 && std::strncmp(path, "/var/lib/xkb", sizeof "/var/lib/xkb" - 1) == 0) {
    errno = EACCES;
    return -1;
  }
  Buffer buffer;
  return static_cast<int>(syscall(SYS_faccessat, AT_FDCWD, redirected(path, buffer), mode));
}

extern "C" int rename(const char* from, const char* to) noexcept {
  Buffer first;
  Buffer second;
  return renameat(AT_FDCWD, redirected(from, first), AT_FDCWD, redirected(to, second));
}

extern "C" int shm_open(const char* name, int flags, mode_t mode) {
  Buffer buffer;
  return openat(AT_FDCWD, in_private_folder(name, buffer), flags | O_CLOEXEC, mode);
}

extern "C" int shm_unlink(const char* name) {
  Buffer buffer;
  return unlinkat(AT_FDCWD, in_private_folder(name, buffer), 0);
}

// A named semaphore is an unnamed one in a shared file.
extern "C" sem_t* sem_open(const char* name, int flags, ...) noexcept {
  unsigned value = 0;
  if ((flags & O_CREAT) != 0) {
    std::va_list more;
    va_start(more, flags);
    va_arg(more, mode_t);
    value = va_arg(more, unsigned);
    va_end(more);
  }
  const int file = shm_open(name, (flags & (O_CREAT | O_EXCL)) | O_RDWR, 0600);
  if (file < 0) return SEM_FAILED;
  const bool is_new = lseek(file, 0, SEEK_END) == 0 && ftruncate(file, sizeof(sem_t)) == 0;
  void* memory = mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory == MAP_FAILED) return SEM_FAILED;
  if (is_new) sem_init(static_cast<sem_t*>(memory), 1, value);
  return static_cast<sem_t*>(memory);
}

extern "C" int sem_close(sem_t* semaphore) noexcept { return munmap(semaphore, sizeof(sem_t)); }

extern "C" int sem_unlink(const char* name) noexcept { return shm_unlink(name); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
