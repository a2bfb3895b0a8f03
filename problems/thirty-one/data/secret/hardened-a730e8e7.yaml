description: |-
  Has every r at its upper bound.
  Has every r at its upper bound, with an answer that starts with No.
