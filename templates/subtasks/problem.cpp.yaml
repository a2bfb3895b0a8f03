# The generator makes one test for each entry, and gets its words as arguments.
generators:
  random.cpp:
    args:
      - 1 1000000000 1000000000
      - 10 0 1
      - 1000 0 1
      - 1000 999999000 1000000000
      - 100000 0 0
      - 100000 0 1
      - 100000 999900000 1000000000
