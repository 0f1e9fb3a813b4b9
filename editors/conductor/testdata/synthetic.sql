-- SYNTHETIC. Written from public descriptions of the schema. No Conductor has made or read it.
PRAGMA journal_mode = wal;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT);
INSERT INTO settings VALUES ('made-up', 'never to be read');
CREATE TABLE repos (id TEXT PRIMARY KEY, colour TEXT, name TEXT, root_path TEXT);
INSERT INTO repos VALUES ('r', 'red', 'shop', '/src/shop');
CREATE TABLE workspaces (id TEXT PRIMARY KEY, repository_id TEXT, directory_name TEXT, branch TEXT, workspace_path TEXT, state TEXT, extra BLOB);
INSERT INTO workspaces VALUES
  ('old', 'r', 'quito', 'done', '/w/quito', 'archived', NULL),
  ('a', 'r', 'oslo', 'fix-cart', '/w/oslo', 'ready', NULL),
  ('b', 'r', 'lima', 'new-bill', '/w/lima', 'ready', NULL);
CREATE TABLE sessions (id TEXT PRIMARY KEY, workspace_id TEXT, status TEXT, agent_type TEXT, title TEXT, is_hidden INTEGER);
INSERT INTO sessions VALUES
  ('1', 'a', 'idle', 'claude', 'Plan', 0), ('2', 'a', 'working', 'codex', 'Cart', 0),
  ('3', 'b', 'error', 'claude', 'Bill', 0), ('4', 'b', 'working', 'claude', 'Closed', 1)
