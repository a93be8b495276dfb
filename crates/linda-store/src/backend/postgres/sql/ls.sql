-- $3: the path. $4, $5: the bounds of the paths below it.
--
-- Walks the index in batches. A batch that ends inside a child's subtree makes the next one start after that subtree,
-- so the cost follows the number of children, not of descendants. Batches grow while they find only children.
WITH RECURSIVE walk (start, size, names, kinds) AS (
  SELECT $4::text || chr(1), 128, NULL::text[], NULL::boolean[]
  UNION ALL
  SELECT
    CASE WHEN taken < size THEN NULL
         WHEN strpos(last, '/') > 0 THEN $4 || split_part(last, '/', 1) || '0'
         ELSE $4 || last || chr(1) END,
    CASE WHEN strpos(last, '/') > 0 THEN greatest(2, cardinality(batch.names)) ELSE least(size * 4, 8192) END,
    batch.names,
    batch.kinds
  FROM walk, LATERAL (
    SELECT count(*) AS taken, max(rest COLLATE "C") COLLATE "default" AS last,
      array_agg(rest) FILTER (WHERE strpos(rest, '/') = 0) AS names,
      array_agg(is_directory) FILTER (WHERE strpos(rest, '/') = 0) AS kinds
    FROM (
      SELECT substr(path, length($4) + 1) AS rest, node_type = 'directory' AS is_directory
      FROM vfs_nodes
      WHERE session_id = $1 AND path ~>=~ walk.start AND path ~<~ $5
      ORDER BY path USING ~<~
      LIMIT walk.size
    ) below
  ) batch
  WHERE walk.start IS NOT NULL
)
SELECT node_type, coalesce(octet_length(content), 0), names, kinds
FROM vfs_sessions s
LEFT JOIN vfs_nodes ON session_id = $1 AND path = $3
LEFT JOIN walk ON names IS NOT NULL
WHERE s.id = $1 AND is_persistent = coalesce($2, is_persistent)
