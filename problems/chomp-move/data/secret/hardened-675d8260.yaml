description: |-
  Has every h at its lower bound.
  Has every w at its lower bound.
  Has T just above its lower bound, with an answer that starts with No.
  Has every h at its lower bound, with an answer that starts with No.
  Has every h equal, with an answer that starts with No.
  Has every w at its lower bound, with an answer that starts with No.
  Has every w equal, with an answer that starts with No.
