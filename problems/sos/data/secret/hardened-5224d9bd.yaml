description: |-
  Has every n at its upper bound.
  Has every n at its upper bound, with an answer that starts with Second.
  Has every n equal, with an answer that starts with Second.
  Has an answer whose length is from 2^2 to 2^3.
