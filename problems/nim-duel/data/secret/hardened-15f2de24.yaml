description: |-
  Has every a at its lower bound, with an answer that is First.
  Has every a equal, with an answer that is First.
