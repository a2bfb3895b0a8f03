description: |-
  Has every a at its upper bound, with an answer that starts with Yes.
  Has every a equal, with an answer that starts with Yes.
