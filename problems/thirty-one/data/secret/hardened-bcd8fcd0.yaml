description: |-
  Has every r at its lower bound.
  Has every r equal.
  Has T just above its lower bound, with an answer that starts with No.
  Has every r at its lower bound, with an answer that starts with No.
  Has every r equal, with an answer that starts with No.
  Has c descending, with an answer that starts with No.
