description: |-
  Has h descending.
  Has w ascending.
  Has h descending, with an answer that starts with Yes.
  Has w ascending, with an answer that starts with Yes.
