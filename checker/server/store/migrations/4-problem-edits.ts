export const PROBLEM_EDITS = `
  ALTER TABLE problems ADD edits_hash TEXT;
  ALTER TABLE problems ADD changed_at INTEGER NOT NULL DEFAULT 0;

  -- The last audit of a problem's statements, and of its programs. Each is out of date unless its version is the problem's.
  CREATE TABLE verifications (
    problem TEXT NOT NULL,
    part TEXT NOT NULL,
    version TEXT NOT NULL,
    findings TEXT NOT NULL,
    solution_fails INTEGER NOT NULL,
    PRIMARY KEY (problem, part)
  ) STRICT;

  -- The search for an input on which an accepted submission fails. It waits while it has no result.
  CREATE TABLE stress_searches (
    submission_id INTEGER PRIMARY KEY REFERENCES submissions,
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    seconds REAL NOT NULL,
    result TEXT,
    input BLOB,
    answer BLOB
  ) STRICT;
  CREATE INDEX stress_searches_by_contest ON stress_searches (contest);`;
