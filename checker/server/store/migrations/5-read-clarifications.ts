export const READ_CLARIFICATIONS = `
  -- The version that the user has read: the time of its answer, or 0 for a question that had none.
  CREATE TABLE clarification_reads (
    clarification_id INTEGER NOT NULL REFERENCES clarifications ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    answered_at INTEGER NOT NULL,
    PRIMARY KEY (clarification_id, user_id)
  ) STRICT, WITHOUT ROWID;

  -- Only browsers knew what had been read, so the answers of past contests would all come back as new.
  INSERT INTO clarification_reads
    SELECT clarifications.id, users.id, answered_at
    FROM clarifications JOIN contests ON contests.id = contest JOIN users ON clarifications.public OR users.id = asker_id
    WHERE answered_at IS NOT NULL AND ends_at < unixepoch() * 1000;`;
