#include "noughts/match/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace noughts {
namespace {

using Matrix = std::vector<std::vector<double>>;

// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
Matrix inverse_of(Matrix matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1 / matrix[pivot][pivot];
    matrix[pivot][pivot] = 1;
    for (double& entry : matrix[pivot]) entry *= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot];
      matrix[row][pivot] = 0;
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
    }
  }
  return matrix;
}

}  // namespace

// Newton's method on log-strengths. The information matrix is singular, since only differences
// matter; adding 1/n to every entry pins the mean at 0, and comes off its inverse again.
std::vector<Rating> rate(const Crosstable& results) {
  constexpr int steps = 60;
  const std::size_t players = results.size();
  const double pin = 1.0 / static_cast<double>(players);
  std::vector<double> strength(players);
  Matrix covariance;
  for (int step = 0; step < steps; ++step) {
    Matrix information(players, std::vector<double>(players, pin));
    std::vector<double> surplus(players);
    for (std::size_t a = 0; a < players; ++a) {
      for (std::size_t b = 0; b < players; ++b) {
        if (a == b) continue;
        const Score score = results[a][b] + Score{.draws = 1};
        const auto games = static_cast<double>(score.games());
        const double share = 1 / (1 + std::exp(strength[b] - strength[a]));
        surplus[a] += score.points() - (games * share);
        information[a][a] += games * share * (1 - share);
        information[a][b] -= games * share * (1 - share);
      }
    }
    covariance = inverse_of(information);
    for (std::size_t a = 0; a < players; ++a) {
      for (std::size_t b = 0; b < players; ++b) strength[a] += covariance[a][b] * surplus[b];
    }
  }
  constexpr double elo_per_unit = 400 / std::numbers::ln10;
  std::vector<Rating> ratings(players);
  for (std::size_t a = 0; a < players; ++a) {
    ratings[a] = {.elo = elo_per_unit * strength[a],
                  .margin = 1.96 * elo_per_unit * std::sqrt(std::max(0.0, covariance[a][a] - pin))};
  }
  return ratings;
}

}  // namespace noughts
