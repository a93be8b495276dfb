-- $3 is the destination. $5: the source. $6, $7: the bounds of the paths below it.
-- $8, $9: how many characters and segments such a path may have after the source.
, source AS (
  SELECT id, '' AS rest FROM vfs_nodes WHERE session_id = $1 AND path = $5
  UNION ALL
  SELECT id, substr(path, length($5) + 1) FROM vfs_nodes WHERE session_id = $1 AND path ~>~ $6 AND path ~<~ $7
), extent AS (
  SELECT coalesce(bool_or(rest = ''), false) AS has_source,
    coalesce(bool_and(length(rest) <= $8 AND length(rest) - length(replace(rest, '/', '')) <= $9), true) AS fits
  FROM source
), verdict AS (
  SELECT has_source AND fits AND node_type IS NULL AND NOT is_under_file AS goes_ahead, has_source FROM facts, extent
), moved AS (
  UPDATE vfs_nodes SET path = $3 || substr(path, length($5) + 1), updated_at = now()
  WHERE id = ANY (ARRAY(SELECT id FROM source, verdict WHERE goes_ahead))
)
