description: |-
  Has every r at its upper bound.
  Has c descending.
  Has every r at its upper bound, with an answer that starts with Yes.
  Has every r equal, with an answer that starts with Yes.
  Has c descending, with an answer that starts with Yes.
  Has an answer whose length is from 2^2 to 2^3.
