#pragma once

/// What passes between the library and a reaper. The reaper is started with the two descriptors
/// below, and passes descriptors 0 to 4 on to its program.
namespace noughts::reaper {

/// A socket to the library, on which the reaper writes two reports, each an int. The first is 0 if
/// the program has started, or else an errno. The second is the program's wait status.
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
