#include "noughts/host/process/reaper/broker.hpp"

#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "noughts/host/process/reaper/descendants.hpp"

namespace noughts::reaper {
namespace {

namespace fs = std::filesystem;

constexpr long let_through = LONG_MIN;

// Turns the C library's -1 and errno into the kernel's negative errno.
long or_errno(long result) { return result < 0 ? -errno : result; }

std::string path_through_proc(const Descriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

// Process ids are passed by value, so these calls can be let through.
long if_own_task(pid_t task) {
  if (task == 0 || is_descendant(task)) return let_through;
  return getpgid(task) < 0 ? -ESRCH : -EPERM;
}

// The program has a session of its own, so a group that holds one of its processes holds no one
// else's.
long if_own_group(pid_t group) {
  const auto is_member = [&](pid_t process) { return getpgid(process) == group; };
  return std::ranges::any_of(find_descendants().processes, is_member) ? let_through : -ESRCH;
}

bool is_held_by_a_descendant(const std::string& link_text) {
  for (const pid_t process : find_descendants().processes) {
    std::error_code error;
    for (fs::directory_iterator file(proc::folder_of(process) + "/fd", error), end;
         !error && file != end; file.increment(error)) {
      std::error_code closed;
      if (fs::read_symlink(file->path(), closed) == link_text) return true;
    }
  }
  return false;
}

// Connects to a Unix socket, if a descendant is listening on it. The socket does not block, since a
// listener with a full queue would otherwise hold up every other call.
Descriptor connected_to_unix(const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  const std::size_t size = name.copy(address.sun_path, sizeof address.sun_path);
  Descriptor link(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (connect(link.get(), reinterpret_cast<const sockaddr*>(&address),
              offsetof(sockaddr_un, sun_path) + size) != 0)
    return Descriptor();
  ucred peer{};
  socklen_t peer_size = sizeof peer;
  getsockopt(link.get(), SOL_SOCKET, SO_PEERCRED, &peer, &peer_size);
  const bool is_own = is_descendant(peer.pid);
  errno = ECONNREFUSED;
  return is_own ? std::move(link) : Descriptor();
}

// Connects to the address in `wanted`, if that is the proxy's port on the loopback interface.
Descriptor connected_to_proxy(const std::string& wanted, long port) {
  sockaddr_in address{};
  std::memcpy(&address, wanted.data(), std::min(wanted.size(), sizeof address));
  errno = EACCES;
  if (port == 0 || address.sin_family != AF_INET || ntohs(address.sin_port) != port ||
      ntohl(address.sin_addr.s_addr) != INADDR_LOOPBACK)
    return Descriptor();
  Descriptor link(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int result = connect(link.get(), reinterpret_cast<sockaddr*>(&address), sizeof address);
  return result == 0 ? std::move(link) : Descriptor();
}

}  // namespace

void Broker::answer_next() {
  call_ = {};
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &call_) != 0) return;
  const CallResult result = answer();
  seccomp_notif_resp reply{.id = call_.id, .val = 0, .error = 0, .flags = 0};
  if (result == let_through) {
    reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (result < 0) {
    reply.error = static_cast<int>(result);
  } else {
    reply.val = result;
  }
  ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

Broker::CallResult Broker::answer() {
  switch (call_.data.nr) {
#ifdef SYS_chmod
    case SYS_chmod:
      return change_mode(own_file(AT_FDCWD, path_at(0)), int_argument(1));
    case SYS_rename:
      return move_file(AT_FDCWD, 0, AT_FDCWD, 1, 0);
#endif
#ifdef SYS_renameat
    case SYS_renameat:
      return move_file(int_argument(0), 1, int_argument(2), 3, 0);
#endif
    case SYS_renameat2:
      return move_file(int_argument(0), 1, int_argument(2), 3, int_argument(4));
    case SYS_fchmod:
      return change_mode(own_file(int_argument(0), ""), int_argument(1));
    case SYS_fchmodat:
      return change_mode(own_file(int_argument(0), path_at(1)), int_argument(2));
    case SYS_utimensat:
      return change_times();
    case SYS_truncate: {
      const auto size = static_cast<off_t>(call_.data.args[1]);
      if (size > most_file_bytes) return -EFBIG;
      const Descriptor file = own_file(AT_FDCWD, path_at(0));
      return or_errno(file.get() < 0 ? -1 : truncate(path_through_proc(file).c_str(), size));
    }
    case SYS_ioctl:
      return open_terminal();
    case SYS_connect:
      return connect_socket();
    case SYS_kill:
      return int_argument(0) < 0
                 ? if_own_group(static_cast<pid_t>(-static_cast<long>(int_argument(0))))
                 : if_own_task(int_argument(0));
    case SYS_setpriority:
      return int_argument(0) == PRIO_PROCESS ? if_own_task(int_argument(1)) : -EPERM;
    default:
      // All the others name a process or a thread in their first argument.
      return if_own_task(int_argument(0));
  }
}

Broker::CallResult Broker::change_mode(const Descriptor& file, unsigned long mode) {
  return or_errno(file.get() < 0 ? -1 : chmod(path_through_proc(file).c_str(), mode & ACCESSPERMS));
}

Broker::CallResult Broker::change_times() const {
  std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_NOW}}};
  const std::string given = bytes_at(2, sizeof times);
  std::memcpy(times.data(), given.data(), given.size());
  const int flags = (int_argument(3) & AT_SYMLINK_NOFOLLOW) != 0 ? O_NOFOLLOW : 0;
  const Descriptor file = own_file(int_argument(0), path_at(1), flags);
  return or_errno(
      file.get() < 0 ? -1 : utimensat(AT_FDCWD, path_through_proc(file).c_str(), times.data(), 0));
}

Broker::CallResult Broker::move_file(int from_folder, int from, int to_folder, int to,
                                     unsigned flags) const {
  const auto place_at = [&](int folder, int argument) {
    fs::path path = path_at(argument);
    if (!path.has_filename()) path = path.parent_path();
    return std::pair(own_file(folder, path.parent_path() / "."), path.filename());
  };
  if ((flags & RENAME_WHITEOUT) != 0) return -EPERM;
  const auto [old_folder, old_name] = place_at(from_folder, from);
  if (old_folder.get() < 0) return -errno;
  const auto [new_folder, new_name] = place_at(to_folder, to);
  if (new_folder.get() < 0) return -errno;
  return or_errno(
      renameat2(old_folder.get(), old_name.c_str(), new_folder.get(), new_name.c_str(), flags));
}

// Answers the ioctl TIOCGPTPEER, which opens the other end of a pseudo-terminal. That is safe
// because the caller holds the master, and so has made the terminal itself.
Broker::CallResult Broker::open_terminal() const {
  const long index =
      number_in(caller() + "/fdinfo/" + std::to_string(int_argument(0)), "tty-index:");
  if (index < 0) return -ENOTTY;
  const Descriptor terminal(
      open(("/dev/pts/" + std::to_string(index)).c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  return terminal.get() < 0 ? -errno : hand_over(terminal, -1, (int_argument(2) & O_CLOEXEC) != 0);
}

// The broker connects a socket of its own, which then takes the place of the caller's.
Broker::CallResult Broker::connect_socket() {
  const long flags =
      number_in(caller() + "/fdinfo/" + std::to_string(int_argument(0)), "flags:", 8);
  if (flags < 0) return -EBADF;
  const std::string address = bytes_at(1, std::min<unsigned>(int_argument(2), sizeof(sockaddr_un)));
  sa_family_t family = AF_UNSPEC;
  if (address.size() <= sizeof family) return -EINVAL;
  std::memcpy(&family, address.data(), sizeof family);
  const std::string name = address.substr(sizeof family);
  Descriptor link;
  if (family != AF_UNIX) {
    link = connected_to_proxy(address, proxy_port_);
  } else if (has_own_network_) {
    return let_through;
  } else if (name.front() == '\0') {
    if (!is_own_listener(name)) return -ECONNREFUSED;
    link = connected_to_unix(name);
  } else if (const Descriptor file = own_file(AT_FDCWD, name.substr(0, name.find('\0')));
             file.get() >= 0) {
    link = connected_to_unix(path_through_proc(file));
  }
  if (link.get() < 0) return -errno;
  fcntl(link.get(), F_SETFL, flags & O_NONBLOCK);
  return std::min(hand_over(link, int_argument(0), (flags & O_CLOEXEC) != 0), 0L);
}

// Whether a descendant holds the abstract socket of this name. Checking before connecting keeps the
// user's services from even seeing a connection. A race could deceive this check, so
// `connected_to_unix` also checks the peer.
bool Broker::is_own_listener(const std::string& abstract_name) {
  if (own_listeners_.contains(abstract_name)) return true;
  std::string ending = ' ' + abstract_name + '\n';
  std::ranges::replace(ending, '\0', '@');
  // Each line ends in a socket's inode and its name.
  const std::string sockets = proc::text_of("/proc/net/unix");
  for (std::size_t at = 1; (at = sockets.find(ending, at)) != std::string::npos; ++at) {
    const std::size_t inode = sockets.rfind(' ', at - 1) + 1;
    if (is_held_by_a_descendant("socket:[" + sockets.substr(inode, at - inode) + "]"))
      return own_listeners_.insert(abstract_name).second;
  }
  return false;
}

// Gives the caller the file under this number, or under a free one if the number is -1.
Broker::CallResult Broker::hand_over(const Descriptor& file, int number,
                                     bool closes_on_exec) const {
  const seccomp_notif_addfd request{.id = call_.id,
                                    .flags = number < 0 ? 0U : unsigned{SECCOMP_ADDFD_FLAG_SETFD},
                                    .srcfd = static_cast<unsigned>(file.get()),
                                    .newfd = static_cast<unsigned>(std::max(number, 0)),
                                    .newfd_flags = closes_on_exec ? unsigned{O_CLOEXEC} : 0U};
  return or_errno(ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &request));
}

std::string Broker::bytes_at(int argument, std::size_t size) const {
  const Descriptor memory(open((caller() + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes(size, '\0');
  const auto address = static_cast<off_t>(call_.data.args[argument]);
  bytes.resize(std::max<ssize_t>(pread(memory.get(), bytes.data(), size, address), 0));
  return bytes;
}

std::string Broker::path_at(int argument) const {
  const std::string bytes = bytes_at(argument, PATH_MAX);
  return bytes.substr(0, bytes.find('\0'));
}

Descriptor Broker::own_file(int folder, std::string path, int flags) const {
  constexpr std::string_view self = "/proc/self/";
  const std::string start = folder == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(folder);
  if (path.starts_with(self)) {
    path.replace(0, self.size() - 1, caller());
  } else if (!path.starts_with('/')) {
    path = caller() + start + (path.empty() ? "" : "/") + path;
  }
  Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC | flags));
  if (file.get() < 0) return file;
  std::error_code ignored;
  const std::string real = fs::read_symlink(path_through_proc(file), ignored);
  const auto holds_it = [&](const std::string& own) { return lies_in(real, own); };
  errno = EACCES;
  return std::ranges::any_of(own_folders_, holds_it) ? std::move(file) : Descriptor();
}

}  // namespace noughts::reaper
