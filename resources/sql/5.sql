-- Workspace format 5.

-- The specification that a test checks, such as "OpenMP 5.0". It is empty if that is not known.
ALTER TABLE suite_result ADD COLUMN spec TEXT NOT NULL DEFAULT '';
UPDATE suite_result SET spec = 'OpenMP ' || substr(test, 7, 3)
WHERE suite = 'OpenMP V&V' AND test GLOB 'tests/[0-9].[0-9]/*';

-- CTest's results were stored under its own name for the run, which held the compiler's name or none.
UPDATE suite_result SET suite = 'CTest' WHERE suite = '(empty)' OR suite GLOB 'Linux-*';

-- A signature no longer depends on the locale's quotation marks. If both forms have a ruling, the plain one's applies.
UPDATE suite_result SET signature = replace(replace(signature, '‘', ''''), '’', '''') WHERE signature GLOB '*[‘’]*';
UPDATE OR IGNORE bucket_ruling
SET signature = replace(replace(signature, '‘', ''''), '’', ''''),
    body = json_set(body, '$.signature', replace(replace(signature, '‘', ''''), '’', ''''))
WHERE signature GLOB '*[‘’]*';

-- For a test that Faultline ran and saw fail: the JSON of its files, flags and variables.
ALTER TABLE suite_log ADD COLUMN variant TEXT NOT NULL DEFAULT '';

-- The runs whose results have been added to a suite's file, so that reading a job's log twice adds nothing.
CREATE TABLE suite_run (
    file INTEGER NOT NULL REFERENCES suite_file ON DELETE CASCADE,
    run  TEXT NOT NULL,
    PRIMARY KEY (file, run)
) STRICT, WITHOUT ROWID;
