, verdict AS (
  SELECT NOT is_under_file AND node_type IS DISTINCT FROM 'file' AS goes_ahead FROM facts
), made AS (
  INSERT INTO vfs_nodes (session_id, path, node_type)
  SELECT $1, $3, 'directory' FROM verdict WHERE goes_ahead
  ON CONFLICT (session_id, path) DO NOTHING
)
