// Remembers each shape's winning move, with four bits for each row as the key.
#include <iostream>
#include <unordered_map>

using Shape = unsigned long long;

std::unordered_map<Shape, int> known;

// 10 * row + column, from 0. The poisoned cell, 0, stands for no winning move.
int winning_move(Shape shape) {
  auto found = known.find(shape);
  if (found != known.end()) return found->second;
  auto width = [&](int row) { return int(shape >> 4 * row & 15); };
  for (int column = 0; column < width(0); column++) {
    Shape left = shape;
    for (int row = 9; row >= (column == 0); row--) {
      if (width(row) <= column) continue;
      left -= Shape(width(row) - column) << 4 * row;
      if (!winning_move(left)) return known[shape] = 10 * row + column;
    }
  }
  return known[shape] = 0;
}

int main() {
  int cases;
  std::cin >> cases;
  for (int rows; cases-- && std::cin >> rows;) {
    Shape shape = 0, width;
    for (int row = 0; row < rows && std::cin >> width; row++) shape |= width << 4 * row;
    if (int move = winning_move(shape)) std::cout << "Yes " << move / 10 + 1 << ' ' << move % 10 + 1 << '\n';
    else std::cout << "No\n";
  }
}
