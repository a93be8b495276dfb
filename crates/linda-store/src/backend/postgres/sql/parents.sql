-- The end of each change that creates something. Its `verdict` says whether it goes ahead.
, parents AS (
  INSERT INTO vfs_nodes (session_id, path, node_type)
  SELECT $1, place, 'directory' FROM above, verdict WHERE goes_ahead AND kind IS NULL ORDER BY depth
  ON CONFLICT (session_id, path) DO NOTHING
)
SELECT node_type, bytes, is_under_file, verdict.* FROM facts, verdict
