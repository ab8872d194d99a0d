#include "noughts/match/environments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arrays.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "parts.hpp"

namespace noughts::bindings {
namespace {

using Restart = Environments::Restart;

// An Environments::SavedGames, for pickle. Its order is a stored format, whose version is in
// python/noughts/envs/_games.py.
using Pickled =
    std::tuple<std::vector<std::int8_t>, std::vector<std::int8_t>, std::vector<std::uint8_t>,
               std::vector<std::vector<Cell>>, Rng::State, bool>;

Environments::Plan plan_of(const cli::Arguments& arguments, std::optional<Mark> side,
                           MainThreadDispatcher& dispatcher, std::string& doubts) {
  Environments::Plan plan{.geometry = arguments.board(), .side = side};
  if (!arguments.has("B")) return plan;
  dispatcher.serve([&](const std::stop_token& stop) {
    const Entrant entrant =
        api::entrant_for(arguments.player("B"), plan.geometry, arguments.bots(), stop);
    for (const Mark mark : {Mark::x, Mark::o}) {
      if (side != mark) api::require_side(entrant, mark);
    }
    plan.policy = entrant.policy;
    plan.make_player = entrant.make_player;
    plan.opponent = entrant.name;
    if (const BotFacts facts = entrant.facts();
        !facts.assumptions.empty() && facts.spec != "observation" && !facts.spec.empty()) {
      doubts = fmt::format("the opponent is called as {}, assuming that {}", facts.spec,
                           fmt::join(facts.assumptions, ", and "));
    }
  });
  plan.on_ask = [] {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  };
  return plan;
}

class GameSet {
 public:
  GameSet(Environments environments, py::dict players, std::string doubts)
      : players_(std::move(players)),
        environments_(std::move(environments)),
        doubts_(std::move(doubts)) {}

  [[nodiscard]] const std::string& doubts() const { return doubts_; }

  [[nodiscard]] std::unique_ptr<GameSet> copy() const {
    require_idle();
    auto twin = std::make_unique<GameSet>(Environments(environments_.plan()), players_, doubts_);
    twin->environments_.restore(environments_.snapshot());
    return twin;
  }

  [[nodiscard]] Pickled snapshot() const {
    require_idle();
    const auto [boards, marks, ended, moves, rng, is_consistent] = environments_.snapshot();
    return {boards, marks, ended, moves, rng, is_consistent};
  }

  void restore(const Pickled& pickled) {
    require_idle();
    const auto& [boards, marks, ended, moves, rng, is_consistent] = pickled;
    environments_.restore({boards, marks, ended, moves, rng, is_consistent});
  }

  py::tuple reset(std::optional<std::uint64_t> seed) {
    return after([&] { environments_.reset(seed); });
  }

  py::tuple step(py::handle array) {
    const CopiedArray<std::int64_t> actions(array);
    return after([&] { environments_.step(actions.numbers); });
  }

  [[nodiscard]] py::object final_boards() const {
    return rows_in(environments_.state().final_boards);
  }

 private:
  void require_idle() const {
    if (is_busy_) refuse("the environment is in the midst of a step");
  }

  template <typename Work>
  py::tuple after(const Work& work) {
    require_idle();
    is_busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> busy(&is_busy_, [](bool* flag) { *flag = false; });
    const Environments::Plan& plan = environments_.plan();
    // A quick step is over before another thread could use the GIL.
    std::optional<py::gil_scoped_release> released;
    if (plan.policy ? plan.policy->is_slow() : plan.make_player != nullptr) released.emplace();
    work();
    released.reset();
    const auto& [boards, masks, marks, rewards, ended, illegal, final_boards] =
        environments_.state();
    return py::make_tuple(rows_in(boards), rows_in(masks), column_of<std::int8_t>(marks),
                          column_of<float>(rewards), column_of<bool>(ended),
                          column_of<bool>(illegal));
  }

  [[nodiscard]] py::object rows_in(const std::vector<std::int8_t>& cells) const {
    const std::size_t games = environments_.plan().count;
    const NewArray<std::int8_t> rows(games, cells.size() / games);
    std::ranges::copy(cells, rows.numbers.begin());
    return rows.object;
  }

  template <typename Shown, typename Kept>
  static py::object column_of(const std::vector<Kept>& values) {
    const NewArray<Shown> column(values.size());
    std::ranges::copy(values, column.numbers.begin());
    return column.object;
  }

  /// Keeps a callable alive for as long as its player.
  py::dict players_;
  Environments environments_;
  std::string doubts_;
  /// Guarded by the GIL. Another thread, or the opponent itself, might call meanwhile.
  bool is_busy_ = false;
};

}  // namespace

void define_environments(py::module_& module) {
  py::enum_<Restart>(module, "Restart")
      .value("never", Restart::never)
      .value("next_step", Restart::next_step)
      .value("same_step", Restart::same_step);
  py::class_<GameSet>(module, "Games")
      .def(py::init([](const Typed& typed, const py::dict& players, std::size_t count,
                       const std::string& side, Restart restart, bool illegal_loses) {
        const auto dispatcher = std::make_shared<MainThreadDispatcher>();
        const std::optional mark =
            side.empty() ? std::nullopt : std::optional(side == "X" ? Mark::x : Mark::o);
        std::string doubts;
        Environments::Plan plan =
            plan_of(arguments_for("match", typed, players, dispatcher), mark, *dispatcher, doubts);
        plan.count = count;
        plan.restart = restart;
        plan.illegal_loses = illegal_loses;
        return std::make_unique<GameSet>(Environments(std::move(plan)), players, doubts);
      }))
      .def("copy", &GameSet::copy)
      .def("snapshot", &GameSet::snapshot)
      .def("restore", &GameSet::restore)
      .def("doubts", &GameSet::doubts)
      .def("reset", &GameSet::reset)
      .def("step", &GameSet::step)
      .def("final_boards", &GameSet::final_boards);
}

}  // namespace noughts::bindings
