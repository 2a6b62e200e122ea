-- Workspace format 1. A released file here never changes: add the next number instead.
-- Columns that hold JSON are written by models/store/keys/codec.cpp.

CREATE TABLE finding (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

-- Imported ------------------------------------------------------------------------------------------------------------

CREATE TABLE source (
    id      INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL,
    path    TEXT NOT NULL,            -- For a finding made from source files: its name.
    catalog TEXT NOT NULL DEFAULT '', -- Of a checkout.
    UNIQUE (kind, path)
) STRICT;

-- What was read from a checkout that this workspace follows. Only a cache: without it, all is read again.
CREATE TABLE manifest (
    source INTEGER PRIMARY KEY REFERENCES source,
    bytes  BLOB NOT NULL
) STRICT;

-- Result rows, packed by models/domain/offtarget/rowtable.cpp.
CREATE TABLE case_rows (
    id        INTEGER PRIMARY KEY,
    case_name TEXT NOT NULL,
    source    INTEGER NOT NULL REFERENCES source,
    bytes     BLOB NOT NULL,
    UNIQUE (case_name, source)
) STRICT;

CREATE TABLE fact (
    id        INTEGER PRIMARY KEY AUTOINCREMENT, -- Rises with each import.
    finding   INTEGER NOT NULL REFERENCES finding,
    source    INTEGER NOT NULL REFERENCES source,
    gone      INTEGER NOT NULL DEFAULT 0,
    case_name TEXT NOT NULL,
    revision  TEXT NOT NULL,
    body      TEXT NOT NULL,
    UNIQUE (finding, source)
) STRICT;
CREATE INDEX fact_by_case ON fact (case_name);
CREATE INDEX fact_by_source ON fact (source);

-- The programs that imports have replaced, so that an old run or verdict never points at nothing.
CREATE TABLE revision (
    finding INTEGER NOT NULL REFERENCES finding,
    hash    TEXT NOT NULL,
    files   TEXT NOT NULL,
    PRIMARY KEY (finding, hash)
) STRICT;

-- Outside test suites. `body` has what the triager supplied for a file that lacks a version or a target.
CREATE TABLE suite_file (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL
) STRICT;

CREATE TABLE suite_result (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    file      INTEGER NOT NULL REFERENCES suite_file ON DELETE CASCADE,
    suite     TEXT NOT NULL,
    test      TEXT NOT NULL,
    compiler  TEXT NOT NULL,
    target    TEXT NOT NULL,
    outcome   TEXT NOT NULL,
    date      INTEGER NOT NULL,
    source    TEXT NOT NULL,
    signature TEXT NOT NULL
) STRICT;
CREATE INDEX suite_result_by_file ON suite_result (file);

CREATE TABLE suite_log (
    result  INTEGER PRIMARY KEY REFERENCES suite_result ON DELETE CASCADE,
    command TEXT NOT NULL,
    output  TEXT NOT NULL,
    program TEXT NOT NULL
) STRICT;

-- The text of a registered specification, packed by models/store/specifications.cpp. It is never exported.
CREATE TABLE specification (
    label  TEXT PRIMARY KEY,
    sha256 BLOB NOT NULL,
    bytes  BLOB NOT NULL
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

-- The journal. Undoing adds a step; it never removes one. Only an edit made here has a state: 'final' is done and
-- cannot be undone, 'dropped' is undone and cannot be redone.
CREATE TABLE step (
    id     INTEGER PRIMARY KEY,
    at     TEXT NOT NULL,
    author TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('edit', 'undo', 'redo')),
    state  TEXT CHECK (state IN ('done', 'undone', 'final', 'dropped')),
    burst  TEXT NOT NULL -- Saves from one spell of typing share a step.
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

-- A merged workspace's decision against one made here. It is open until a later step that stands takes it, or
-- reaffirms the field.
CREATE TABLE rival (
    finding    INTEGER NOT NULL REFERENCES finding,
    field      TEXT NOT NULL,
    body       TEXT NOT NULL,
    origin     TEXT NOT NULL,
    after_step INTEGER NOT NULL,
    PRIMARY KEY (finding, field, body)
) STRICT;

CREATE TABLE bucket_ruling (
    signature TEXT PRIMARY KEY,
    body      TEXT NOT NULL
) STRICT;

CREATE TABLE saved_search (
    name  TEXT PRIMARY KEY,
    query TEXT NOT NULL
) STRICT;

-- Derived: rewritten in the same transaction as whatever it follows from ----------------------------------------------

CREATE TABLE summary (
    finding    INTEGER PRIMARY KEY REFERENCES finding,
    title      TEXT NOT NULL,
    same_as    TEXT NOT NULL,
    standing   TEXT NOT NULL,
    version    TEXT NOT NULL,
    verdict    TEXT NOT NULL,
    published  INTEGER NOT NULL,
    tiles      TEXT NOT NULL,
    columns    INTEGER NOT NULL,
    facets     TEXT NOT NULL, -- "kind:value", a line each.
    signatures TEXT NOT NULL  -- A line each.
) STRICT;
CREATE INDEX summary_by_root ON summary (same_as) WHERE same_as != '';

-- The matrix of each published finding, as models/domain/compare/packedmatrix.cpp packs it.
CREATE TABLE card (
    finding  INTEGER PRIMARY KEY REFERENCES finding,
    title    TEXT NOT NULL,
    layout   TEXT NOT NULL, -- A line of targets, then one for each toolchain, with tabs between their parts.
    readings BLOB NOT NULL
) STRICT;

-- By finding. models/store/searchindex.cpp splits the text, and each mark of punctuation is a word. Without the
-- index of first letters, a word just begun would have FTS5 merge a twentieth of all its terms.
CREATE VIRTUAL TABLE search USING fts5 (
    words, content = '', contentless_delete = 1, prefix = '1',
    tokenize = "ascii tokenchars '!""#$%&''()*+,-./:;<=>?@[\]^_`{|}~'"
);
