#include "noughts/api/verify.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "noughts/analysis/reasons.hpp"
#include "noughts/api/report/json_parts.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/certificate/checker.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::api {
namespace {

certificate::ProofCheck check_file(const std::string& name, const Control& control) {
  std::filebuf file;
  if (file.open(name, std::ios::in | std::ios::binary) == nullptr)
    refuse(cannot("read", name, errno).message);
  std::error_code is_a_pipe;
  const std::uint64_t size = std::filesystem::file_size(name, is_a_pipe);
  try {
    return certificate::check(file, [&](std::uint64_t bytes) {
      throw_if_stopped(control.stop);
      control.report({"byte", bytes, is_a_pipe ? 0 : size});
    });
  } catch (const std::ios::failure& trouble) {
    refuse(cannot("read", name, trouble.code().value()).message);
  }
}

}  // namespace

Result<VerifyReport> verify(const VerifyRequest& request, const Control& control) {
  return attempt([&] {
    const Deadline start = Clock::now();
    const auto [header, value, nodes, flaw] = check_file(request.file, control);
    if (flaw && flaw->is_unreadable) {
      refuse(fmt::format(
          "cannot read '{}': {}{}", request.file, flaw->reason,
          flaw->offset == 0 ? "" : fmt::format(", in the record at byte {}", flaw->offset)));
    }
    VerifyReport report{
        .board = require(Geometry::make(header.width, header.height, header.line_length)),
        .marks = {header.x, header.o},
        .to_move = header.mover == 'X' ? Mark::x : Mark::o,
        .nodes = nodes,
        .time = Clock::now() - start};
    if (flaw) {
      report.flaw = {flaw->reason, flaw->offset, flaw->node, flaw->step};
    } else {
      report.value = static_cast<Value>((value == 'W' ? 1 : 0) - (value == 'L' ? 1 : 0));
    }
    return report;
  });
}

std::string to_json(const VerifyReport& report) {
  Json json{{"board", to_text(report.board)},
            {"position", to_text(report.board, report.marks)},
            {"to_move", key_of(report.to_move)},
            {"value", report.value ? name_of(*report.value) : "unknown"},
            {"nodes", report.nodes},
            {"seconds", std::round(report.time.count() * 1000) / 1000}};
  if (const auto& flaw = report.flaw) {
    json["flaw"] = {{"reason", flaw->reason},
                    {"node", flaw->node},
                    {"step", flaw->step},
                    {"offset", flaw->offset}};
  }
  return json_line(json);
}

}  // namespace noughts::api
