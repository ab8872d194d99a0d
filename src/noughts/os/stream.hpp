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
  using Patience = std::function<bool()>;

  /// Nothing if `name` is a file on disk, or none. Throws a Failure if it cannot be opened.
  static std::optional<Stream> open(const std::string& name);

  /// Takes from `bytes` what it sends. A pipe that is full, or has yet to get a reader, is waited
  /// for as long as `may_wait` says so.
  Result<void> send(std::string_view& bytes, const Patience& may_wait);

 private:
  Stream(std::string name, Descriptor file) : name_(std::move(name)), file_(std::move(file)) {}

  std::string name_;
  Descriptor file_;
};

/// Whether `name` is the file that this program's stdout or stderr already goes to.
bool is_own_output(const std::string& name);

/// Waits until `stop`, and then for a moment, so that a reader that is only slow loses nothing.
Stream::Patience until_stopped(const std::stop_token& stop);

}  // namespace noughts
