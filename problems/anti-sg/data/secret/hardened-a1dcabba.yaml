description: |-
  Has u descending.
  Has v descending.
  Has every t at its upper bound.
  Has u descending, with an answer that is Yes.
  Has v descending, with an answer that is Yes.
  Has every t at its upper bound, with an answer that is Yes.
