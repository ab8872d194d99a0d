#include "noughts/bots/process/runtime.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <mutex>

#include "noughts/base/paths.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/process/channel.hpp"

namespace noughts {
namespace {

// How to have each print its program and its folders, with tabs between.
struct Enquiry {
  std::string_view name;
  const char* option;
  const char* script;
};

constexpr auto enquiries = std::to_array<Enquiry>(
    {{"python", "-c",
      R"(import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\t"))"},
     {"node", "-p", R"(process.execPath + "\t" + path.resolve(process.execPath, "../.."))"},
     {"ruby", "-e", R"(puts RbConfig.ruby + "\t" + RbConfig::CONFIG["prefix"])"}});

const Enquiry* enquiry_for(const std::string& program) {
  const std::string name = std::filesystem::path(program).filename();
  const auto* found = std::ranges::find_if(enquiries, [&](const Enquiry& each) {
    return name.starts_with(each.name) && consists_of(name.substr(each.name.size()), "0123456789.");
  });
  return found == enquiries.end() ? nullptr : found;
}

Runtime enquire(const std::string& path, const Enquiry& enquiry) {
  const OrFault<std::string> line = Channel({{path, enquiry.option, enquiry.script}}, {})
                                        .ask("", Seconds(30), [](std::string_view said) {
                                          return said.starts_with('/') && has(said, "\t");
                                        });
  if (!line) return {path};
  const std::vector parts = split(*line, '\t');
  return {std::string(parts.front()), {parts.begin() + 1, parts.end()}};
}

}  // namespace

bool is_interpreter(const std::string& program) { return enquiry_for(program) != nullptr; }

Runtime runtime_of(const std::string& program, bool with_folders) {
  const std::string path = find_program(program).value_or(program);
  const Enquiry* enquiry = enquiry_for(program);
  const bool is_wrapper = std::ifstream(path).get() == '#';
  if (enquiry == nullptr || (!is_wrapper && !with_folders)) return {path};
  // A class asks a hundred times. A wrapper's choice may depend on the current folder.
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::filesystem::path>, Runtime> known;
  const std::scoped_lock lock(mutex);
  const auto [entry, fresh] = known.try_emplace({path, real_path(".")});
  if (fresh || entry->second.program.empty()) entry->second = enquire(path, *enquiry);
  return entry->second;
}

}  // namespace noughts
