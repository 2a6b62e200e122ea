-- Workspace format 1. A released file here never changes: add the next number instead.
-- Columns that hold JSON are written by models/store/codec.cpp.

CREATE TABLE finding (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

-- Imported ------------------------------------------------------------------------------------------------------------

CREATE TABLE source (
    id   INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    path TEXT NOT NULL, -- For a finding made from source files: its name.
    UNIQUE (kind, path)
) STRICT;

CREATE TABLE fact (
    id      INTEGER PRIMARY KEY AUTOINCREMENT, -- Rises with each import.
    finding INTEGER NOT NULL REFERENCES finding,
    source  INTEGER NOT NULL REFERENCES source,
    gone    INTEGER NOT NULL DEFAULT 0,
    body    TEXT NOT NULL,
    UNIQUE (finding, source)
) STRICT;
CREATE INDEX fact_by_source ON fact (source);

-- Every program that a finding has had, so that an old run or verdict never points at nothing.
CREATE TABLE revision (
    finding INTEGER NOT NULL REFERENCES finding,
    hash    TEXT NOT NULL,
    files   TEXT NOT NULL,
    PRIMARY KEY (finding, hash)
) STRICT;

-- Measured ------------------------------------------------------------------------------------------------------------

CREATE TABLE output (
    id     INTEGER PRIMARY KEY,
    sha256 BLOB NOT NULL UNIQUE,
    bytes  BLOB NOT NULL
) STRICT;

CREATE TABLE run (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE,
    finding INTEGER NOT NULL REFERENCES finding,
    output  INTEGER NOT NULL REFERENCES output,
    body    TEXT NOT NULL
) STRICT;
CREATE INDEX run_by_finding ON run (finding);
CREATE TRIGGER run_never_changes BEFORE UPDATE ON run BEGIN SELECT RAISE(ABORT, 'a run never changes'); END;
CREATE TRIGGER run_never_goes BEFORE DELETE ON run BEGIN SELECT RAISE(ABORT, 'a run is never deleted'); END;

-- Jobs that were started and are not yet wholly collected.
CREATE TABLE job (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    body TEXT NOT NULL
) STRICT;

-- Decided -------------------------------------------------------------------------------------------------------------

-- The triager's current value of a field, with what the source said at the time.
CREATE TABLE decision (
    finding INTEGER NOT NULL REFERENCES finding,
    field   TEXT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (finding, field)
) STRICT;

-- The journal. Undoing adds a step; it never removes one.
CREATE TABLE step (
    id     INTEGER PRIMARY KEY,
    at     TEXT NOT NULL,
    author TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('edit', 'undo', 'redo')),
    state  TEXT CHECK (state IN ('done', 'undone', 'dropped')), -- Only an edit has one.
    burst  TEXT NOT NULL                                        -- Saves from one spell of typing share a step.
) STRICT;
CREATE INDEX step_by_state ON step (state);

CREATE TABLE change (
    step            INTEGER NOT NULL REFERENCES step ON DELETE CASCADE,
    finding         INTEGER NOT NULL REFERENCES finding,
    field           TEXT NOT NULL,
    before_text     TEXT NOT NULL,
    after_text      TEXT NOT NULL,
    before_decision TEXT NOT NULL, -- Empty where the source's value stood.
    after_decision  TEXT NOT NULL,
    PRIMARY KEY (step, finding, field)
) STRICT;
CREATE INDEX change_by_finding ON change (finding);

-- Derived: rewritten in the same transaction as whatever it follows from ----------------------------------------------

CREATE TABLE summary (
    finding INTEGER PRIMARY KEY REFERENCES finding,
    body    TEXT NOT NULL,
    search  TEXT NOT NULL
) STRICT;
