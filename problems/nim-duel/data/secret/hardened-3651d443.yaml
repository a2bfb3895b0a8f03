description: Has every a at its upper bound, with an answer that is First.
