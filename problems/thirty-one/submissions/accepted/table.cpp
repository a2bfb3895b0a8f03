// Fills in every position from the smallest pile up. The counts are the digits of a number in base 5.
#include <iostream>

const int place[] = {0, 1, 5, 25, 125, 625, 3125};
char winning_move[85][15625];

int main() {
  for (int r = 1; r <= 84; r++)
    for (int k = 1; k <= 6 && k <= r; k++)
      for (int run = 0; run < 15625; run += 5 * place[k])
        for (int counts = run + place[k]; counts < run + 5 * place[k]; counts++)
          if (!winning_move[r - k][counts - place[k]]) winning_move[r][counts] = k;
  int cases;
  std::cin >> cases;
  for (int r; cases-- && std::cin >> r;) {
    int counts = 0;
    for (int k = 1, c; k <= 6 && std::cin >> c; k++) counts += c * place[k];
    if (int k = winning_move[r][counts]) std::cout << "Yes " << k << '\n';
    else std::cout << "No\n";
  }
}
