-- The start of each change that creates something. $3: the path. $4: its parents, from the root down.
-- `facts` has no row if the namespace is not open. The lock keeps it from expiring half-way.
WITH space AS (
  SELECT FROM vfs_sessions WHERE id = $1 AND is_persistent = coalesce($2, is_persistent) FOR KEY SHARE
), above AS (
  SELECT place, depth, (SELECT node_type FROM vfs_nodes WHERE session_id = $1 AND path = place) AS kind
  FROM unnest($4::text[]) WITH ORDINALITY AS parent (place, depth)
), facts AS (
  SELECT node_type, coalesce(octet_length(content), 0) AS bytes, content,
    EXISTS (SELECT FROM above WHERE kind = 'file') AS is_under_file
  FROM space LEFT JOIN vfs_nodes ON session_id = $1 AND path = $3
)
