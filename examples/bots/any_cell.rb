# frozen_string_literal: true

# Plays at random. Try: noughts match examples/bots/any_cell.rb:choose clever
def choose(rows)
  [0, 1, 2].product([0, 1, 2]).select { |row, column| rows[row][column].nil? }.sample
end
