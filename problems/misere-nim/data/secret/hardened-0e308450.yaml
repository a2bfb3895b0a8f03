description: Has a descending, with an answer that is No.
