-- Workspace format 3.

-- From here on, rows are compressed (`CompressedRows`). Those that were stored before stay as they are until an import
-- changes them. The new name stops an older release that still has the file open from misreading them.
ALTER TABLE case_rows RENAME COLUMN bytes TO packed;

-- Every refresh lists a source's findings. With this index, it need not read each one's row.
DROP INDEX fact_by_source;
CREATE INDEX fact_by_source ON fact (source, id, gone, finding);
