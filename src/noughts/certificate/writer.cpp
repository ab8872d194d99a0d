#include "noughts/certificate/writer.hpp"

#include "noughts/base/failure.hpp"

namespace noughts::certificate {
namespace {

void put(std::string& bytes, std::uint64_t number, int size = 1) {
  for (; size > 0; --size, number >>= 8U) bytes += static_cast<char>(number);
}

void put_steps(std::string& bytes, std::span<const Step> steps) {
  put(bytes, steps.size());
  for (const Step& step : steps) {
    bytes += step.is_run ? run_tag : reply_tag;
    if (step.is_run) {
      put(bytes, step.run.size());
      for (const Cell cell : step.run) put(bytes, cell);
      continue;
    }
    put(bytes, step.reply);
    put(bytes, step.pairs.size());
    for (const Cells pair : step.pairs) {
      for (const Cell cell : EachCell(pair)) put(bytes, cell);
    }
    put(bytes, step.child.node, 4);
    put(bytes, step.child.symmetry);
  }
}

}  // namespace

Writer::Writer(const Geometry& geometry, const Setup& setup, ByteSink output)
    : output_(std::move(output)) {
  std::string bytes = std::string(signature) + version + '\n';
  for (const int size : {geometry.width(), geometry.height(), geometry.line_length()})
    put(bytes, size);
  put(bytes, setup.marks().x, 8);
  put(bytes, setup.marks().o, 8);
  output_(bytes + letter(setup.to_move()));
}

std::uint32_t Writer::add(const ClaimNode& node, std::span<const Step> steps) {
  std::string bytes(1, static_cast<char>(node.claim));
  put(bytes, node.free, 8);
  put(bytes, node.rival, 8);
  if (node.claim != Claim::block) put(bytes, node.own, 8);
  put_steps(bytes, steps);
  const std::scoped_lock lock(mutex_);
  if (nodes_ == most_nodes)
    throw Failure({"the proof has more nodes than a certificate may", Error::Cause::system});
  output_(bytes);
  return ++nodes_;
}

void Writer::conclude(char value, std::span<const Step> steps) {
  std::string bytes{conclusion_tag, value};
  put_steps(bytes, steps);
  output_(bytes);
}

}  // namespace noughts::certificate
