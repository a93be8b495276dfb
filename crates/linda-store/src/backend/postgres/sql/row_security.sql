-- As in schema.sql, each step runs only where it is missing.
DO $$
DECLARE
  tables constant regclass[] := ARRAY['vfs_sessions', 'vfs_nodes'];
  home constant regnamespace := (SELECT relnamespace FROM pg_class WHERE oid = 'vfs_nodes'::regclass);
  one regclass;
BEGIN
  IF to_regrole('vfs_app') IS NULL THEN
    BEGIN
      -- It has no password until the operator sets one.
      CREATE ROLE vfs_app LOGIN;
    -- Roles belong to the cluster, so a server on another database may have come first.
    EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
    END;
  END IF;
  IF NOT has_table_privilege('vfs_app', 'vfs_nodes', 'INSERT') THEN
    EXECUTE format('GRANT USAGE ON SCHEMA %s TO vfs_app', home);
    EXECUTE format('GRANT USAGE, SELECT ON SEQUENCE %s TO vfs_app', pg_get_serial_sequence('vfs_nodes', 'id'));
    GRANT ALL ON vfs_sessions, vfs_nodes TO vfs_app;
  END IF;

  IF NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = tables[1] AND polname = 'vfs_sessions_isolation') THEN
    CREATE POLICY vfs_sessions_isolation ON vfs_sessions
    USING (id = current_setting('app.vfs_session_id', true) OR is_persistent);
  END IF;
  IF NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = tables[2] AND polname = 'vfs_nodes_isolation') THEN
    CREATE POLICY vfs_nodes_isolation ON vfs_nodes USING (
      session_id = current_setting('app.vfs_session_id', true)
      OR EXISTS (SELECT FROM vfs_sessions s WHERE s.id = session_id AND is_persistent)
    );
  END IF;
  FOREACH one IN ARRAY tables LOOP
    IF NOT (SELECT relrowsecurity FROM pg_class WHERE oid = one) THEN
      EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', one);
    END IF;
  END LOOP;
END $$
