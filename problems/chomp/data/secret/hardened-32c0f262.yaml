description: |-
  Has every c at its upper bound.
  Has r ascending, with an answer that starts with Yes.
  Has every c at its upper bound, with an answer that starts with Yes.
  Has every c equal, with an answer that starts with Yes.
