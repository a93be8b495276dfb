-- The tables and indexes that mcp-virtual-fs 0.2.2 keeps, and nothing that linda-store adds.
CREATE EXTENSION pg_trgm;
CREATE TABLE vfs_sessions (
  id text PRIMARY KEY,
  is_persistent boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE vfs_nodes (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  session_id text NOT NULL REFERENCES vfs_sessions ON DELETE CASCADE,
  path text NOT NULL,
  node_type text NOT NULL CHECK (node_type IN ('file', 'directory')),
  content text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (session_id, path)
);
CREATE INDEX idx_vfs_nodes_path_prefix ON vfs_nodes (session_id, path text_pattern_ops);
CREATE INDEX idx_vfs_nodes_content_trgm ON vfs_nodes USING gin (content gin_trgm_ops)
  WHERE node_type = 'file' AND content IS NOT NULL;
