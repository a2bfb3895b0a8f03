description: |-
  Has every a at its lower bound.
  Has every a equal.
  Has every b at its lower bound.
  Has every b equal.
  Has every a at its lower bound, with an answer that starts with No.
  Has every a equal, with an answer that starts with No.
  Has every b at its lower bound, with an answer that starts with No.
  Has every b equal, with an answer that starts with No.
