-- Creates only what is missing, so that a role which may create nothing can run it on a complete database.
DO $$
DECLARE
  is_new constant boolean := to_regclass('vfs_nodes') IS NULL;
  trigrams text;
BEGIN
  IF to_regclass('vfs_sessions') IS NULL THEN
    CREATE TABLE vfs_sessions (
      id text PRIMARY KEY,
      is_persistent boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL DEFAULT now()
    );
  END IF;
  IF is_new THEN
    CREATE TABLE vfs_nodes (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      session_id text NOT NULL REFERENCES vfs_sessions (id) ON DELETE CASCADE,
      path text NOT NULL,
      node_type text NOT NULL CHECK (node_type IN ('file', 'directory')),
      content text,
      created_at timestamptz NOT NULL DEFAULT now(),
      updated_at timestamptz NOT NULL DEFAULT now(),
      UNIQUE (session_id, path)
    );
  END IF;

  -- Indexes only add speed. The server warns of those that this role could not make.
  BEGIN
    IF to_regclass('idx_vfs_nodes_path_prefix') IS NULL THEN
      CREATE INDEX idx_vfs_nodes_path_prefix ON vfs_nodes (session_id, path text_pattern_ops);
    END IF;
  EXCEPTION WHEN insufficient_privilege THEN NULL;
  END;
  BEGIN
    IF to_regclass('idx_vfs_nodes_content_trgm') IS NULL THEN
      CREATE EXTENSION IF NOT EXISTS pg_trgm;
      SELECT extnamespace::regnamespace || '.gin_trgm_ops' INTO trigrams FROM pg_extension WHERE extname = 'pg_trgm';
      EXECUTE format($index$
        CREATE INDEX idx_vfs_nodes_content_trgm ON vfs_nodes USING gin (content %s)
        WHERE node_type = 'file' AND content IS NOT NULL $index$, trigrams);
      -- Not added to a table in use: building it would hold up the writers.
      IF is_new THEN
        EXECUTE format($index$
          CREATE INDEX idx_vfs_nodes_path_trgm ON vfs_nodes USING gin (path %s) WHERE node_type = 'file' $index$, trigrams);
      END IF;
    END IF;
  EXCEPTION WHEN insufficient_privilege OR undefined_file OR feature_not_supported THEN NULL;
  END;
END $$
