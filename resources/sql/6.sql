-- Workspace format 6.

-- What imports, reruns and colleagues have changed. The triager's own edits are in the journal.
CREATE TABLE news (
    id      INTEGER PRIMARY KEY,
    finding INTEGER NOT NULL REFERENCES finding,
    at      INTEGER NOT NULL, -- In milliseconds since 1970.
    seen    INTEGER NOT NULL,
    body    TEXT NOT NULL
) STRICT;
CREATE INDEX news_by_finding ON news (finding, at, seen);

ALTER TABLE summary ADD COLUMN revision TEXT NOT NULL DEFAULT '';
ALTER TABLE summary ADD COLUMN distinct_from TEXT NOT NULL DEFAULT ''; -- A line for each finding.
ALTER TABLE summary ADD COLUMN exposure INTEGER NOT NULL DEFAULT 0;
