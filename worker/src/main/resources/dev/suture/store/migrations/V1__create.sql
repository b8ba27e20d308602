-- The same statements serve SQLite and PostgreSQL. Times are milliseconds since 1970.

-- One row. Every write updates it first, which makes writers take turns.
CREATE TABLE audit_head (
  seq BIGINT NOT NULL,
  hash TEXT NOT NULL
);
INSERT INTO audit_head VALUES (0, '0000000000000000000000000000000000000000000000000000000000000000');

CREATE TABLE audit (
  seq ${sequenceType} PRIMARY KEY,
  once TEXT UNIQUE,
  at BIGINT NOT NULL,
  run_id TEXT,
  runbook TEXT,
  target TEXT,
  type TEXT NOT NULL,
  person TEXT,
  previous TEXT NOT NULL,
  hash TEXT NOT NULL,
  text TEXT NOT NULL,
  data TEXT NOT NULL
);
CREATE INDEX audit_by_run ON audit (run_id, seq);
CREATE INDEX audit_by_time ON audit (at);
CREATE INDEX audit_by_target ON audit (target, seq);
CREATE INDEX audit_by_runbook ON audit (runbook, seq);
CREATE INDEX audit_by_person ON audit (person, seq) WHERE person IS NOT NULL;

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  workflow_id TEXT NOT NULL,
  runbook TEXT NOT NULL,
  target TEXT NOT NULL,
  follows TEXT,
  started_at BIGINT NOT NULL,
  state TEXT NOT NULL,
  outcome TEXT,
  finished_at BIGINT,
  gate_opened_at BIGINT,
  attempted BOOLEAN NOT NULL DEFAULT FALSE,
  abandoned BOOLEAN NOT NULL DEFAULT FALSE,
  last_event INTEGER NOT NULL DEFAULT 0,
  history_length BIGINT NOT NULL DEFAULT 0,
  resolution TEXT,
  body TEXT NOT NULL
);
CREATE INDEX runs_by_time ON runs (started_at, id);
CREATE INDEX runs_by_target ON runs (target, started_at, id);
CREATE INDEX runs_by_runbook ON runs (runbook, started_at, id);
CREATE INDEX runs_by_state ON runs (state, started_at, id);
CREATE INDEX runs_by_outcome ON runs (outcome, started_at, id);
CREATE INDEX runs_by_workflow ON runs (workflow_id, finished_at);

CREATE TABLE run_people (
  person TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  run_id TEXT NOT NULL,
  PRIMARY KEY (person, started_at, run_id)
);
CREATE UNIQUE INDEX run_people_by_run ON run_people (run_id, person);

CREATE TABLE leases (
  target TEXT NOT NULL,
  name TEXT NOT NULL,
  run_id TEXT NOT NULL UNIQUE,
  slot BOOLEAN NOT NULL,
  expires_at BIGINT,
  PRIMARY KEY (target, name)
);

CREATE TABLE decisions (
  id TEXT PRIMARY KEY,
  body TEXT NOT NULL
);

CREATE TABLE escalations (
  workflow_id TEXT PRIMARY KEY,
  runbook TEXT NOT NULL,
  target TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

-- No row, or one.
CREATE TABLE write_freeze (
  body TEXT NOT NULL
);

CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  person TEXT NOT NULL,
  hash TEXT NOT NULL UNIQUE,
  created_at BIGINT NOT NULL,
  expires_at BIGINT,
  revoked_at BIGINT
);
