-- Workspace format 2. After this script, models/store/migrations/format1.cpp gives stored programs their new revisions.

-- What the tables `summary`, `search` and `card` were made with. They are made again when that changes.
CREATE TABLE cache_stamp (
    rules    INTEGER NOT NULL, -- `rulesVersion`.
    machines TEXT NOT NULL     -- The SHA-256 of the machines file, which says which runs are current.
) STRICT;
INSERT INTO cache_stamp VALUES (0, '');

-- An older release that still has the file open cannot write a summary without this column, so it can store no edit
-- or run under the old revisions.
ALTER TABLE summary ADD COLUMN note TEXT NOT NULL DEFAULT '';
