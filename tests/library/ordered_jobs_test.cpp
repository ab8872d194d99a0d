#include "noughts/os/ordered_jobs.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

namespace noughts {
namespace {

using Jobs = OrderedJobs<std::uint64_t>;

void submit_squares(Jobs& jobs, Jobs::Job job) {
  for (std::uint64_t number = job.first; number < job.end; ++number)
    jobs.submit(number, number * number);
}

TEST(Threads, EachNumberHasItsOwnAndZeroIsTheCallers) {
  std::vector<std::thread::id> ids(3);
  run_on_threads(3, [&](unsigned number) { ids.at(number) = std::this_thread::get_id(); });
  EXPECT_EQ(ids[0], std::this_thread::get_id());
  for (const std::thread::id other : {ids[1], ids[2]}) {
    EXPECT_NE(other, ids[0]);
    EXPECT_NE(other, std::thread::id());
  }
}

TEST(OrderedJobs, OnlyTheCallerHearsOfItsJobs) {
  const std::thread::id caller = std::this_thread::get_id();
  int own_jobs = 0;
  int heard = 0;
  Jobs jobs({.all = {0, 500},
             .threads = 3,
             .deliver = [](std::uint64_t, std::uint64_t) {},
             .after_own_job = [&] { ++heard; }});
  jobs.run([&](Jobs::Job job) {
    if (std::this_thread::get_id() == caller) ++own_jobs;
    submit_squares(jobs, job);
  });
  EXPECT_EQ(heard, own_jobs);
}

TEST(OrderedJobs, DeliverEveryItemInOrderWithFewWaiting) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    for (const std::size_t most_waiting : {0U, 3U}) {
      std::uint64_t next = 5;
      std::atomic<std::size_t> made = 5;
      Jobs jobs({.all = {5, 2000},
                 .job_size = [](std::uint64_t first) { return 1 + (first % 4); },
                 .threads = threads,
                 .most_waiting = most_waiting,
                 .deliver =
                     [&](std::uint64_t number, std::uint64_t square) {
                       EXPECT_EQ(number, next++);
                       EXPECT_EQ(square, number * number);
                       EXPECT_LE(made, number + most_waiting + (std::size_t{4} * threads));
                     }});
      jobs.run([&](Jobs::Job job) {
        made += job.end - job.first;
        submit_squares(jobs, job);
      });
      EXPECT_EQ(next, 2000U);
    }
  }
}

TEST(OrderedJobs, AnInterruptedJobLeavesTheStartWithoutGaps) {
  std::uint64_t delivered = 0;
  Jobs jobs({.all = {0, UINT64_MAX}, .threads = 3, .deliver = [&](std::uint64_t, std::uint64_t) {
               ++delivered;
             }});
  jobs.run([&](Jobs::Job job) {
    if (job.first == 100) throw Failure(interruption());
    submit_squares(jobs, job);
  });
  EXPECT_EQ(delivered, 100U);
}

TEST(OrderedJobs, AnyOtherFailureComesOut) {
  Jobs jobs(
      {.all = {0, UINT64_MAX}, .threads = 3, .deliver = [](std::uint64_t number, std::uint64_t) {
         if (number == 100) refuse("full");
       }});
  EXPECT_THROW(jobs.run([&](Jobs::Job job) { submit_squares(jobs, job); }), Failure);
}

}  // namespace
}  // namespace noughts
