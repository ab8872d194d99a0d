#pragma once

/// What a reaper is started with. The descriptors below these are its program's.
namespace noughts::reaper {

/// A socket. The reaper writes an int twice: 0 or the errno of the start, and the wait status.
inline constexpr int link_descriptor = 5;
/// The reaper's own executable.
inline constexpr int image_descriptor = 6;

/// In place of an errno: the sandbox could not be set up, and the program's stderr says why.
inline constexpr int sandbox_failed = -1;
/// In place of a wait status: the reaper ended the program, which had passed a limit of the
/// sandbox.
inline constexpr int wrote_too_much = -2;
inline constexpr int started_too_many = -3;

}  // namespace noughts::reaper
