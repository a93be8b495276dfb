-- $3: the path. $4, $5: the bounds of the paths below it.
WITH space AS (
  SELECT FROM vfs_sessions WHERE id = $1 AND is_persistent = coalesce($2, is_persistent) FOR KEY SHARE
), itself AS (
  DELETE FROM vfs_nodes WHERE session_id = $1 AND path = $3 AND EXISTS (SELECT FROM space) RETURNING 1
), below AS (
  DELETE FROM vfs_nodes WHERE session_id = $1 AND path ~>~ $4 AND path ~<~ $5 AND EXISTS (SELECT FROM itself) RETURNING 1
)
SELECT (SELECT count(*) FROM itself) + (SELECT count(*) FROM below) FROM space
