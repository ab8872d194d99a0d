#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "noughts/game/result.hpp"
#include "noughts/os/descriptor.hpp"

namespace noughts {

/// A pipe, a device or this program's own output, written without ever blocking.
class Stream {
 public:
  /// Asked again and again while the stream is not ready. False gives up.
  using MayWait = std::function<bool()>;

  /// Returns nothing if `name` is an ordinary file or does not exist. Throws a Failure if it is a
  /// stream that cannot be opened.
  static std::optional<Stream> open(const std::string& name);

  /// Sends `bytes`, and leaves in it whatever could not be sent. A pipe that is full, or has yet to
  /// get a reader, is waited for as long as `may_wait` says so.
  Result<void> send(std::string_view& bytes, const MayWait& may_wait);

 private:
  Stream(std::string name, Descriptor file) : name_(std::move(name)), file_(std::move(file)) {}

  std::string name_;
  Descriptor file_;
};

/// Whether `name` is the file that this program's stdout or stderr already goes to.
bool is_own_output(const std::string& name);

/// Waits until `stop` is requested, but for at least half a second, so that a reader that is only
/// slow loses nothing.
Stream::MayWait until_stopped(const std::stop_token& stop);

}  // namespace noughts
