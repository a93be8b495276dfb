-- Creates the namespace and its root. Gives `is_persistent`, or no row if another process has just created it.
WITH created AS (
  INSERT INTO vfs_sessions (id, is_persistent) VALUES ($1, coalesce($2, false))
  ON CONFLICT (id) DO NOTHING
  RETURNING is_persistent
), root AS (
  INSERT INTO vfs_nodes (session_id, path, node_type) SELECT $1, '/', 'directory' FROM created
  ON CONFLICT (session_id, path) DO NOTHING
)
SELECT is_persistent FROM created UNION ALL SELECT is_persistent FROM vfs_sessions WHERE id = $1
