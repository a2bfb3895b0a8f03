description: |-
  Has u descending.
  Has v descending.
  Has every t at its upper bound.
  Has u descending, with an answer that is No.
  Has v descending, with an answer that is No.
  Has every t at its upper bound, with an answer that is No.
  Has m = k, with an answer that is No.
