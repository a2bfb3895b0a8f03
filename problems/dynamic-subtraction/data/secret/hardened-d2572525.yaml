description: |-
  Has every n at its lower bound.
  Has every n at its lower bound, with an answer that starts with No.
  Has an answer whose length is from 2^4 to 2^5.
