# grundy verify checks these scores.
partially_accepted/only-bits.cpp:
  score: 20
partially_accepted/thirty-two-bits.cpp:
  score: 30
  small: { permitted: [AC] }
