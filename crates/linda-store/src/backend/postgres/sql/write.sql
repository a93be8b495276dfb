-- $5: the content. $6: whether to append. $7: the largest file to change. $8: the version it must have, or null.
, verdict AS (
  SELECT NOT is_under_file AND node_type IS DISTINCT FROM 'directory' AND bytes <= $7::bigint AND CASE
    WHEN $8::text IS NULL THEN true
    WHEN node_type IS NULL THEN $8 = 'none'
    ELSE $8 = left(encode(sha256(convert_to(coalesce(content, ''), 'UTF8')), 'hex'), 32)
  END AS goes_ahead
  FROM facts
), written AS (
  INSERT INTO vfs_nodes AS node (session_id, path, node_type, content)
  SELECT $1, $3, 'file', $5 FROM verdict WHERE goes_ahead
  ON CONFLICT (session_id, path) DO UPDATE SET
    content = CASE WHEN $6 THEN coalesce(node.content, '') || excluded.content ELSE excluded.content END,
    updated_at = now()
)
