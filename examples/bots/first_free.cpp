// A bot for the line protocol, on any board. Build it, then try: noughts check exec:./first_free
#include <iostream>
#include <string>

int main() {
  std::string position;
  char mark = 0;
  while (std::cin >> position >> mark) std::cout << position.find('.') << '\n' << std::flush;
}
