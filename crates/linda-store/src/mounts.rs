//! The mounts file, and opening what it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use linda_vfs::{DOC_NAME, MountTable, VfsPath};
use serde::Deserialize;

use crate::Fatal;
use crate::backend::{self, Backend, Bucket, BucketSettings, Database, Folder, Git};
use crate::caller::{Namespace, Role};
use crate::settings::{DatabaseSettings, variable};
use crate::workspace::{Mount, Reach, Workspace};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    mount: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    path: String,
    #[serde(default)]
    read_only: bool,
    #[serde(default)]
    description: String,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
enum Kind {
    Database {
        url: Option<Secret>,
        store: Option<String>,
    },
    Folder {
        root: PathBuf,
    },
    Git {
        root: PathBuf,
        author: Option<String>,
    },
    S3 {
        endpoint: String,
        bucket: String,
        region: Option<String>,
        #[serde(default)]
        prefix: String,
        #[serde(default)]
        virtual_host: bool,
        access_key_id: Option<Secret>,
        secret_access_key: Option<Secret>,
        session_token: Option<Secret>,
    },
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a secret must be a string, or { env = \"NAME\" }")]
enum Secret {
    Text(String),
    Variable { env: String },
}

fn reveal(secret: Option<Secret>) -> Result<Option<String>, String> {
    let text = |secret| match secret {
        Secret::Text(text) => Ok(text),
        Secret::Variable { env } => variable(&env).ok_or(format!("The variable {env} is not set")),
    };
    secret.map(text).transpose()
}

/// With no file, the database is the whole tree.
pub async fn open(file: Option<&Path>, database: &DatabaseSettings) -> Result<Workspace, Fatal> {
    let mut opener = Opener { database, base: file.and_then(Path::parent), databases: Vec::new(), trees: Vec::new() };
    let mut mounts = MountTable::default();
    match file {
        None => mounts.insert(VfsPath::root(), opener.open(&VfsPath::root(), whole_database()).await?),
        Some(file) => {
            let in_file = |error| format!("{}: {error}", file.display());
            for (prefix, row) in parse(file).map_err(in_file)? {
                let mount = opener.open(&prefix, row).await;
                mounts.insert(prefix.clone(), mount.map_err(|error| in_file(format!("the mount {prefix}: {error}")))?);
            }
        }
    }
    let databases = opener.databases.into_iter().map(|(_, database)| database).collect();
    Ok(Workspace { mounts, databases, has_guide: file.is_some() })
}

fn whole_database() -> Row {
    Row {
        path: "/".into(),
        read_only: false,
        description: String::new(),
        kind: Kind::Database { url: None, store: None },
    }
}

fn parse(file: &Path) -> Result<Vec<(VfsPath, Row)>, String> {
    let text = std::fs::read_to_string(file).map_err(|error| error.to_string())?;
    // The parser's own message quotes the line, which may hold a secret.
    let File { mount: rows } = toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    let mut mounts: Vec<(VfsPath, Row)> = Vec::new();
    for row in rows {
        let prefix = VfsPath::parse(&row.path).map_err(|error| error.message)?;
        if mounts.iter().any(|(known, _)| *known == prefix) || prefix.segments().next() == Some(DOC_NAME) {
            return Err(format!("the path {prefix} is taken. Give each mount its own"));
        }
        mounts.push((prefix, row));
    }
    if mounts.is_empty() { Err("it has no [[mount]]".into()) } else { Ok(mounts) }
}

struct Opener<'a> {
    database: &'a DatabaseSettings,
    /// What relative folders are relative to.
    base: Option<&'a Path>,
    /// By URL, so that mounts share a pool.
    databases: Vec<(Option<String>, Arc<dyn Database>)>,
    /// The URL and store of each database mount so far.
    trees: Vec<(Option<String>, Option<String>)>,
}

impl Opener<'_> {
    async fn open(&mut self, prefix: &VfsPath, row: Row) -> Result<Mount, Fatal> {
        let mut reach = Reach::Everyone;
        let backend: Arc<dyn Backend> = match row.kind {
            Kind::Database { url, store } => {
                reach = match &store {
                    Some(name) => Reach::Store(Namespace::new(name, Role::Store).map_err(|error| error.message)?),
                    None => Reach::Caller,
                };
                self.database(prefix, reveal(url)?, store).await?
            }
            Kind::Folder { root } => Arc::new(Folder::open(&self.folder(&root)?, None)?),
            Kind::Git { root, author } => {
                let root = self.folder(&root)?;
                Arc::new(Folder::open(&root, Some(Git::open(&root, author.as_deref())?))?)
            }
            Kind::S3 {
                endpoint,
                bucket,
                region,
                prefix,
                virtual_host,
                access_key_id,
                secret_access_key,
                session_token,
            } => {
                if !url::Url::parse(&endpoint).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
                    return Err("endpoint must be a URL, such as https://s3.eu-west-1.amazonaws.com".into());
                }
                if access_key_id.is_some() != secret_access_key.is_some() {
                    return Err("Give both access_key_id and secret_access_key, or neither for a public bucket".into());
                }
                let (keys, session_token) =
                    (reveal(access_key_id)?.zip(reveal(secret_access_key)?), reveal(session_token)?);
                let region = region.unwrap_or("us-east-1".into());
                let settings = BucketSettings { endpoint, region, bucket, prefix, virtual_host, keys, session_token };
                Arc::new(Bucket::open(settings).await?)
            }
        };
        Ok(Mount { backend, reach, read_only: row.read_only, description: row.description })
    }

    async fn database(
        &mut self,
        prefix: &VfsPath,
        url: Option<String>,
        store: Option<String>,
    ) -> Result<Arc<dyn Database>, Fatal> {
        let mut settings = self.database.clone();
        if url.is_some() {
            (settings.url, settings.url_name) = (url, format!("the url of the mount {prefix}"));
        }
        let tree = (settings.url.clone(), store);
        if self.trees.contains(&tree) {
            return Err("It would show the same files as an earlier mount. Give it another store or url".into());
        }
        self.trees.push(tree);
        if let Some((_, database)) = self.databases.iter().find(|(url, _)| *url == settings.url) {
            return Ok(database.clone());
        }
        let database = backend::open_database(&settings).await?;
        self.databases.push((settings.url, database.clone()));
        Ok(database)
    }

    fn folder(&self, root: &Path) -> Result<PathBuf, String> {
        let root = Path::new(".").join(self.base.unwrap_or(Path::new(""))).join(root);
        root.canonicalize().map_err(|error| format!("Cannot open the folder {}: {error}", root.display()))
    }
}
