// Run as: interact INPUT ANSWER FEEDBACK/, with stdin and stdout joined to the submission.
#include <fstream>
#include <iostream>
#include <string>

const int ACCEPTED = 42, REJECTED = 43;
const int MAX_GUESSES = 30;

int reject(const std::string &reason) {
  std::cerr << reason << '\n';
  return REJECTED;
}

int main(int, char **argv) {
  long long n, secret, guess = 0;
  std::ifstream(argv[1]) >> n >> secret;
  std::cout << n << std::endl;
  for (int used = 0; guess != secret; used++) {
    if (used == MAX_GUESSES) return reject(std::to_string(used) + " guesses did not find " + std::to_string(secret));
    if (!(std::cin >> guess) || guess < 1 || guess > n) return reject("a guess must be from 1 to n");
    std::cout << (secret > guess ? "higher" : secret < guess ? "lower" : "correct") << std::endl;
  }
  std::string more;
  return std::cin >> more ? reject("extra output after the right guess") : ACCEPTED;
}
