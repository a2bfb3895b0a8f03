export const INITIAL = `
  CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    display_name TEXT NOT NULL,
    role TEXT NOT NULL,
    disabled INTEGER NOT NULL DEFAULT 0,
    password_hash TEXT
  ) STRICT;

  CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    expires_at INTEGER
  ) STRICT;
  CREATE INDEX tokens_by_user ON tokens (user_id);

  CREATE TABLE settings (registration INTEGER NOT NULL) STRICT;
  INSERT INTO settings VALUES (0);

  CREATE TABLE problems (id TEXT PRIMARY KEY, practice INTEGER NOT NULL, package_hash TEXT, time_limit REAL) STRICT;

  CREATE TABLE package_chunks (
    hash TEXT NOT NULL,
    position INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (hash, position)
  ) STRICT;

  CREATE TABLE contests (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    starts_at INTEGER NOT NULL,
    ends_at INTEGER NOT NULL,
    freezes_at INTEGER,
    unfrozen INTEGER NOT NULL,
    rules TEXT NOT NULL,
    problems TEXT NOT NULL,
    entrants TEXT NOT NULL
  ) STRICT;

  CREATE TABLE clarifications (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    problem TEXT,
    asker_id INTEGER REFERENCES users,
    question TEXT,
    created_at INTEGER NOT NULL,
    answer TEXT,
    answered_at INTEGER,
    public INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX clarifications_by_contest ON clarifications (contest);

  -- What is judged: a submission's text, or a free run's.
  CREATE TABLE programs (id INTEGER PRIMARY KEY, language TEXT NOT NULL, source TEXT NOT NULL, input TEXT) STRICT;

  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    contest TEXT REFERENCES contests,
    program_id INTEGER NOT NULL,
    submitted_at INTEGER NOT NULL,
    -- Its newest judging, and the newest that has finished. They differ while it waits.
    latest_id INTEGER,
    counted_id INTEGER
  ) STRICT;
  CREATE INDEX submissions_by_user ON submissions (user_id);
  CREATE INDEX submissions_by_problem ON submissions (problem);
  CREATE INDEX submissions_by_contest ON submissions (contest);
  CREATE INDEX submissions_by_entrant ON submissions (contest, user_id);

  CREATE TABLE rejudges (
    id INTEGER PRIMARY KEY,
    scope TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    created_at INTEGER NOT NULL
  ) STRICT;

  -- The queue and its history. An id is never used twice, so a late result can't land on other work.
  CREATE TABLE judgings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lane TEXT NOT NULL,
    priority INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    program_id INTEGER NOT NULL,
    submission_id INTEGER REFERENCES submissions,
    rejudge_id INTEGER REFERENCES rejudges,
    -- The judging that a rejudge replaces, or that a shrink explains.
    earlier_id INTEGER,
    state TEXT NOT NULL DEFAULT 'queued',
    attempt INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    started_at INTEGER,
    finished_at INTEGER,
    verdict TEXT,
    score REAL,
    max_score REAL,
    cpu_ms INTEGER,
    memory_kb INTEGER,
    groups TEXT,
    outcome TEXT
  ) STRICT;
  CREATE INDEX judgings_waiting ON judgings (priority, turn) WHERE state = 'queued';
  CREATE INDEX judgings_waiting_by_user ON judgings (user_id, priority, turn) WHERE state = 'queued';
  CREATE INDEX judgings_begun ON judgings (started_at) WHERE state = 'judging';
  CREATE INDEX judgings_failed ON judgings (submission_id) WHERE verdict = 'JE';
  CREATE INDEX judgings_of_runs ON judgings (user_id) WHERE lane = 'run';
  CREATE INDEX judgings_by_submission ON judgings (submission_id);
  CREATE INDEX judgings_by_rejudge ON judgings (rejudge_id) WHERE rejudge_id IS NOT NULL;`;
