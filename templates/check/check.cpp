// Run as: check INPUT ANSWER FEEDBACK/ < OUTPUT
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <strings.h>

const int ACCEPTED = 42, REJECTED = 43;

[[noreturn]] void reject(const std::string &reason) {
  std::cerr << reason << '\n';
  std::exit(REJECTED);
}

int main(int, char **argv) {
  std::ifstream input(argv[1]), answer(argv[2]);
  long long n, divisor;
  std::string word, expected;
  input >> n;
  std::cin >> word;
  if (strcasecmp(word.c_str(), "Yes") == 0) {
    if (!(std::cin >> divisor) || divisor < 2 || divisor >= n) reject("the divisor must be from 2 to n - 1");
    if (n % divisor != 0) reject(std::to_string(divisor) + " does not divide " + std::to_string(n));
  } else if (strcasecmp(word.c_str(), "No") != 0) {
    reject("expected Yes or No");
  } else if (answer >> expected >> divisor) {
    reject(std::to_string(divisor) + " divides " + std::to_string(n));
  }
  if (std::cin >> word) reject("extra output after the answer");
  return ACCEPTED;
}
