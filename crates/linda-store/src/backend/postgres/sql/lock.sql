-- $1: the namespace, for row security. $2, $3: the locks in order, and whether each is exclusive.
SELECT set_config('app.vfs_session_id', $1, true),
  count(CASE WHEN is_exclusive THEN pg_advisory_xact_lock(key) ELSE pg_advisory_xact_lock_shared(key) END)
FROM unnest($2::bigint[], $3::boolean[]) AS locks (key, is_exclusive)
