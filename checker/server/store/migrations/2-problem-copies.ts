export const PROBLEM_COPIES = `
  ALTER TABLE problems ADD source TEXT NOT NULL DEFAULT 'upload';
  ALTER TABLE problems ADD is_folder INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE problems ADD stamp TEXT;
  ALTER TABLE problems ADD titles TEXT;
  ALTER TABLE problems ADD served_since INTEGER NOT NULL DEFAULT 0;
  -- A problem with no record was open. Those that nothing names are found in --problems at the next start.
  INSERT OR IGNORE INTO problems (id, practice)
    SELECT problem, true FROM judgings UNION SELECT value, true FROM contests, json_each(problems);
  ALTER TABLE settings ADD opens_folder INTEGER NOT NULL DEFAULT 0;
  UPDATE settings SET opens_folder = EXISTS (SELECT * FROM users);

  ALTER TABLE contests ADD public INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE contests ADD freeze_minutes REAL NOT NULL DEFAULT 0;
  ALTER TABLE contests ADD labelled TEXT;
  ALTER TABLE contests ADD disqualified TEXT NOT NULL DEFAULT '[]';
  -- A disabled account was on no scoreboard, and stored results must not change.
  UPDATE contests SET public = true,
    freeze_minutes = coalesce(max(0, ends_at - freezes_at) / 60000.0, 0),
    disqualified = (SELECT json_group_array(id) FROM users WHERE disabled AND role = 'contestant' AND (
      id IN (SELECT user_id FROM submissions WHERE contest = contests.id) OR
      (ends_at <= 1000 * unixepoch() AND id IN (SELECT value FROM json_each(entrants)))));

  -- Whether its owner was a contestant when it was made.
  ALTER TABLE submissions ADD ranked INTEGER NOT NULL DEFAULT 1;
  UPDATE submissions SET ranked = false WHERE user_id IN (SELECT id FROM users WHERE role = 'admin');
  ALTER TABLE submissions ADD idempotency_key TEXT;
  CREATE UNIQUE INDEX submissions_by_key ON submissions (user_id, idempotency_key) WHERE idempotency_key IS NOT NULL;

  -- A listed entrant who is made an admin keeps their row in the contests that had started.
  ALTER TABLE users ADD promoted_at INTEGER;
  CREATE TRIGGER note_promotion AFTER UPDATE OF role ON users WHEN old.role = 'contestant' AND new.role = 'admin'
  BEGIN
    UPDATE users SET promoted_at = CAST(1000 * unixepoch('subsec') AS INTEGER) WHERE id = new.id;
  END;`;
