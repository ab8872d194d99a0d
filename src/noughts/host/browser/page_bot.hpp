#pragma once

#include "noughts/bots/program/whole_bot.hpp"

namespace noughts {
namespace gui {
class SharedBrowser;
}

/// Learns the page that `name` stands for: an HTML file, a script that one beside it loads, or a
/// folder. It has no program if there is no such page. Throws a Failure if it cannot be checked.
WholeBot page_bot(std::string_view name, const BotOptions& options, const TimeBudget& budget,
                  const std::shared_ptr<gui::SharedBrowser>& browser);

namespace gui {

/// It starts no browser until a page needs one.
std::shared_ptr<SharedBrowser> make_shared_browser();

}  // namespace gui
}  // namespace noughts
