description: |-
  Has every n at its lower bound.
  Has every n equal.
  Has T just above its lower bound, with an answer that starts with Draw.
  Has every n at its lower bound, with an answer that starts with Draw.
  Has every n equal, with an answer that starts with Draw.
