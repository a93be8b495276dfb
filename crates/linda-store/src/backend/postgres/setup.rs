//! What happens once, at start-up.

use deadpool_postgres::Object;
use tokio_postgres::Error;

use super::link::Link;
use crate::Fatal;
use crate::settings::DatabaseSettings;

/// An advisory lock of the two-number kind, which no path's lock can collide with.
const SETUP_LOCK: &str = "1818848868, 1";

/// Gives whether row security binds this role.
pub async fn prepare(link: &Link, settings: &DatabaseSettings) -> Result<bool, Fatal> {
    let client = link.client().await.map_err(|error| error.message)?;
    let url_name = &settings.url_name;
    if settings.auto_init {
        let cure = format!("Run it once with the database's owner in {url_name}");
        let created = create(&client, settings.row_security).await;
        created.map_err(|error| format!("VFS_AUTO_INIT failed. {}. {cure}.", link.explain(&error).message))?;
    }
    let sql = "
        SELECT row_security_active('vfs_nodes'), (SELECT count(*) FROM vfs_sessions WHERE false), ARRAY(
            SELECT name FROM unnest(ARRAY['idx_vfs_nodes_path_prefix', 'idx_vfs_nodes_content_trgm']) AS name
            WHERE to_regclass(name) IS NULL
        )";
    let state = client.query_typed_one(sql, &[]).await.map_err(|error| link.explain(&error).message)?;
    for index in state.try_get::<_, Vec<&str>>(2)? {
        tracing::warn!(
            "The index {index} is missing, so calls may be slow. VFS_AUTO_INIT=true creates it, given the rights"
        );
    }
    let is_bound: bool = state.try_get(0)?;
    if settings.row_security && !is_bound {
        tracing::warn!("VFS_ENABLE_RLS is set, but no policy binds the role in {url_name}. Connect as vfs_app");
    }
    tracing::info!("Keeping files in PostgreSQL at {}", link.place());
    Ok(is_bound)
}

/// One process at a time. The lock is taken before the transaction, which must see what the last holder created. On an
/// error the process exits, and that frees it.
async fn create(client: &Object, row_security: bool) -> Result<(), Error> {
    client.batch_execute(&format!("SET statement_timeout = 0; SELECT pg_advisory_lock({SETUP_LOCK})")).await?;
    client.batch_execute(include_str!("sql/schema.sql")).await?;
    if row_security {
        client.batch_execute(include_str!("sql/row_security.sql")).await?;
    }
    let limit = crate::limits::CALL_TIME.as_millis();
    client.batch_execute(&format!("SET statement_timeout = {limit}; SELECT pg_advisory_unlock({SETUP_LOCK})")).await
}
