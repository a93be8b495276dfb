-- $3: the path. $4: the largest file to send.
SELECT node_type, coalesce(octet_length(content), 0), CASE WHEN octet_length(content) <= $4 THEN content END
FROM vfs_sessions s
LEFT JOIN vfs_nodes ON session_id = $1 AND path = $3
WHERE s.id = $1 AND is_persistent = coalesce($2, is_persistent)
