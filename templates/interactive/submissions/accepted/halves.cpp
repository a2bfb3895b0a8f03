#include <iostream>
#include <string>

int main() {
  int low = 1, high;
  std::cin >> high;
  for (std::string reply; reply != "correct";) {
    int middle = low + (high - low) / 2;
    std::cout << middle << std::endl;
    if (!(std::cin >> reply)) break;
    if (reply == "higher") low = middle + 1;
    else high = middle - 1;
  }
}
