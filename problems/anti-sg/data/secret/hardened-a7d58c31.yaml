description: |-
  Has every u at its lower bound.
  Has every u equal.
  Has every v equal.
  Has every u at its lower bound, with an answer that is No.
  Has every u equal, with an answer that is No.
  Has every v equal, with an answer that is No.
