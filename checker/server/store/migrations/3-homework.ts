export const HOMEWORK = `
  CREATE TABLE user_groups (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE group_members (
    group_id INTEGER NOT NULL REFERENCES user_groups ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (group_id, user_id)
  ) STRICT;

  ALTER TABLE contests ADD group_ids TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE contests ADD members TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE contests ADD late_ms INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE contests ADD late_penalty REAL NOT NULL DEFAULT 0;
  ALTER TABLE contests ADD counterexamples INTEGER NOT NULL DEFAULT 0;

  CREATE TABLE virtual_participations (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    started_at INTEGER NOT NULL,
    PRIMARY KEY (contest, user_id)
  ) STRICT;
  ALTER TABLE submissions ADD is_virtual INTEGER NOT NULL DEFAULT 0;`;
