//! `glob` and `grep`. The indexes find the files that could match, and the [`Scan`] decides.

use std::pin::pin;

use futures_util::TryStreamExt;
use linda_vfs::{Segment, Token, VfsResult};
use tokio_postgres::types::Type;

use super::link::{LOCK, Link, Value};
use crate::backend::bounds_below;
use crate::search::{Needle, Scan};

/// Rows come in batches, so that a full page stops the transfer. They grow, since the rest of one cannot be called off.
const FIRST_BATCH: i32 = 128;
const LARGEST_BATCH: i32 = 4096;
/// Unlike the other statements, the best plan here depends on the pattern.
const PLANNING: &str =
    "SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_seqscan = on; SET LOCAL enable_bitmapscan = on";

pub async fn run(link: &Link, namespace: &str, persistent: Option<bool>, scan: &mut Scan<'_>) -> VfsResult<()> {
    let explain = |error| link.explain(&error);
    let query = Query::new(namespace, persistent, scan);
    let values: Vec<Value> = query.values.iter().map(|value| value as Value).collect();
    let mut client = link.client().await?;
    let lock = client.prepare_cached(LOCK).await.map_err(explain)?;
    let transaction = client.transaction().await.map_err(explain)?;
    let no_locks: [Value; 3] = [&namespace, &Vec::<i64>::new(), &Vec::<bool>::new()];
    let (_, _, statement) = futures_util::future::try_join3(
        transaction.batch_execute(PLANNING),
        transaction.execute(&lock, &no_locks),
        transaction.prepare_typed(&query.sql, &vec![Type::TEXT; values.len()]),
    )
    .await
    .map_err(explain)?;
    let portal = transaction.bind(&statement, &values).await.map_err(explain)?;
    let mut batch = FIRST_BATCH;
    loop {
        let mut rows = pin!(transaction.query_portal_raw(&portal, batch).await.map_err(explain)?);
        let mut count = 0;
        while let Some(row) = rows.try_next().await.map_err(explain)? {
            count += 1;
            if scan.offer(row.try_get(0).map_err(explain)?, row.try_get(1).map_err(explain)?)?.is_break() {
                return Ok(());
            }
        }
        if count < batch {
            return Ok(());
        }
        batch = LARGEST_BATCH.min(2 * batch);
    }
}

struct Query {
    sql: String,
    values: Vec<String>,
}

impl Query {
    fn new(namespace: &str, persistent: Option<bool>, scan: &Scan) -> Self {
        let (low, high) = bounds_below(scan.directory());
        let content = if scan.needs_content() { "content" } else { "''" };
        let role = persistent.map_or("is_persistent".into(), |persistent| persistent.to_string());
        let mut query = Self {
            sql: format!(
                "SELECT path, {content} FROM vfs_nodes
                 WHERE session_id = $1 AND path ~>=~ $2 AND path ~<~ $3 AND node_type = 'file'
                 AND EXISTS (SELECT FROM vfs_sessions WHERE id = $1 AND is_persistent = {role})"
            ),
            values: vec![namespace.into(), scan.first_path(&low).into(), high],
        };
        query.require_any(scan.path_shapes().iter().map(|segments| ("path LIKE", like_path(segments))));
        if scan.needs_content() {
            query.sql.push_str(" AND content IS NOT NULL");
        }
        for needles in scan.needles() {
            query.require_any(needles.iter().map(content_test));
        }
        query.sql.push_str(" ORDER BY path USING ~<~");
        query
    }

    fn require_any(&mut self, tests: impl Iterator<Item = (&'static str, String)>) {
        let mut choices = Vec::new();
        for (test, value) in tests {
            self.values.push(value);
            choices.push(format!("{test} ${}", self.values.len()));
        }
        if !choices.is_empty() {
            self.sql.push_str(&format!(" AND ({})", choices.join(" OR ")));
        }
    }
}

fn push_literal(like: &mut String, c: char) {
    if matches!(c, '%' | '_' | '\\') {
        like.push('\\');
    }
    like.push(c);
}

/// Matches at least what the glob matches.
fn like_path(segments: &[Segment]) -> String {
    let mut like = String::new();
    for segment in segments {
        let Segment::Name(tokens) = segment else {
            like.push('%');
            continue;
        };
        // In a path filter, a `*` at the very start also stands for the first slash.
        if !like.is_empty() || tokens.first() != Some(&Token::AnyRun) {
            like.push('/');
        }
        for token in tokens {
            match token {
                Token::Char(c) => push_literal(&mut like, *c),
                Token::AnyRun | Token::Class { .. } => like.push('%'),
            }
        }
    }
    like
}

/// `ILIKE` would fold case by the database's locale, so a needle of any case spells out each letter's forms.
fn content_test(needle: &Needle) -> (&'static str, String) {
    if needle.is_exact() {
        let mut like = String::from('%');
        needle.letters().iter().flatten().for_each(|c| push_literal(&mut like, *c));
        return ("content LIKE", like + "%");
    }
    let escaped = |c: &char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() };
    let any_of = |forms: &Vec<char>| format!("(?:{})", forms.iter().map(escaped).collect::<Vec<_>>().join("|"));
    ("content ~", needle.letters().iter().map(any_of).collect())
}
