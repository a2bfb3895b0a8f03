description: |-
  Has every n at its upper bound.
  Has T just above its lower bound, with an answer that starts with Yes.
  Has every n at its upper bound, with an answer that starts with Yes.
  Has every n equal, with an answer that starts with Yes.
  Has an answer whose length is from 2^2 to 2^3.
