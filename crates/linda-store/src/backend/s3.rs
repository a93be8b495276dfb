//! An S3-compatible bucket.
//!
//! A file is the object with its path as the key. A directory exists while a key starts with its path and a slash; an
//! empty one is kept by a marker object. A write that depends on the old content names the ETag that it read, so the
//! bucket itself refuses it if another came first.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use linda_vfs::{Code, Entry, EntryKind, VfsError, VfsPath, VfsResult};
use opendal_core::options::{ListOptions, ReadOptions, WriteOptions};
use opendal_core::{Error, ErrorKind, HttpTransporter, Metadata, OperationContext, Operator};
use opendal_http_transport_reqwest::ReqwestTransport;
use reqsign_aws_v4::StaticCredentialProvider;
use reqsign_core::ProvideCredentialChain;

use super::rules::{self, Found, Move, Write};
use super::{Backend, Stat, parents, with_slash};
use crate::caller::Namespace;
use crate::search::Scan;
use crate::{Fatal, limits};

const KEY_BYTES: usize = 1024;
const PARALLEL_REQUESTS: usize = 8;

pub struct BucketSettings {
    pub endpoint: String,
    pub region: String,
    pub bucket: String,
    pub prefix: String,
    pub virtual_host: bool,
    /// An access key's id and its secret. Without them requests go unsigned.
    pub keys: Option<(String, String)>,
    pub session_token: Option<String>,
}

pub struct Bucket {
    objects: Operator,
    prefix_bytes: usize,
    /// `rm` and `mv` take many requests. This keeps the other changes of this process out from between them.
    tree: tokio::sync::RwLock<()>,
}

impl Bucket {
    pub async fn open(settings: BucketSettings) -> Result<Self, Fatal> {
        let BucketSettings { endpoint, region, bucket, prefix, .. } = &settings;
        // Each mount has the credentials that it is given. None are looked for in files, variables or on the network.
        let mut chain = ProvideCredentialChain::new();
        let mut builder = opendal_service_s3::S3::default().disable_config_load().disable_ec2_metadata();
        builder = builder.endpoint(endpoint).region(region).bucket(bucket).root(prefix);
        match (&settings.keys, &settings.session_token) {
            (Some((id, secret)), Some(token)) => {
                chain = chain.push(StaticCredentialProvider::new(id, secret).with_session_token(token));
            }
            (Some((id, secret)), None) => chain = chain.push(StaticCredentialProvider::new(id, secret)),
            (None, _) => builder = builder.skip_signature(),
        }
        if settings.virtual_host {
            builder = builder.enable_virtual_host_style();
        }
        let client = reqwest::Client::builder().connect_timeout(limits::CONNECT_TIME).timeout(limits::CALL_TIME);
        let transport = HttpTransporter::new(ReqwestTransport::new(client.build()?));
        let objects = Operator::new(builder.credential_provider_chain(chain))?
            .with_context(OperationContext::new().with_http_transport(transport));
        let bucket = Self { objects, prefix_bytes: prefix.len() + 1, tree: tokio::sync::RwLock::default() };
        let root = VfsPath::root();
        let cure = "Check its endpoint, bucket and keys";
        bucket.has_keys_below(&root).await.map_err(|error| format!("{}. {cure}", error.message))?;
        Ok(bucket)
    }

    fn key<'a>(&self, path: &'a str) -> VfsResult<&'a str> {
        let key = path.trim_start_matches('/');
        if self.prefix_bytes + key.len() >= KEY_BYTES {
            return Err(Code::Invalid.with(format!("A path in a bucket has under {KEY_BYTES} bytes, with its prefix")));
        }
        if !key.is_empty() && !key.split('/').all(is_reachable) {
            return Err(Code::Invalid.with("A name in a bucket cannot hold a backslash, or start or end with a space"));
        }
        Ok(key)
    }

    async fn head(&self, path: &VfsPath) -> VfsResult<Option<Metadata>> {
        if path.is_root() {
            return Ok(None);
        }
        match self.objects.stat(self.key(path.as_str())?).await {
            // Some servers answer for a directory's name as well, with no ETag.
            Ok(facts) => Ok(Some(facts).filter(|facts| facts.etag().is_some() && !is_directory_object(facts))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(failure(path)(error)),
        }
    }

    async fn list(&self, directory: &VfsPath, options: ListOptions) -> VfsResult<opendal_core::Lister> {
        self.key(directory.as_str())?;
        self.objects.lister_options(&with_slash(directory), options).await.map_err(failure(directory))
    }

    async fn has_keys_below(&self, directory: &VfsPath) -> VfsResult<bool> {
        let mut keys = self.list(directory, ListOptions { limit: Some(2), ..Default::default() }).await?;
        Ok(keys.try_next().await.map_err(failure(directory))?.is_some())
    }

    /// With the file's metadata, if it is one.
    async fn find(&self, path: &VfsPath) -> VfsResult<(Found, Option<Metadata>)> {
        Ok(match self.head(path).await? {
            Some(facts) => (Found::File { bytes: facts.content_length() }, Some(facts)),
            None if path.is_root() || self.has_keys_below(path).await? => (Found::Dir, None),
            None => (Found::Nothing, None),
        })
    }

    /// As `find`, for a path that is to be created.
    async fn find_place(&self, path: &VfsPath) -> VfsResult<(Found, Option<Metadata>)> {
        let (found, facts) = self.find(path).await?;
        let parents = if found == Found::Nothing { parents(path) } else { Vec::new() };
        let files = try_join_all(parents.iter().map(|parent| self.head(parent))).await?;
        Ok(if files.iter().any(Option::is_some) { (Found::UnderFile, None) } else { (found, facts) })
    }

    async fn entries(&self, directory: &VfsPath) -> VfsResult<Vec<Entry>> {
        let listing: Vec<_> =
            self.list(directory, ListOptions::default()).await?.try_collect().await.map_err(failure(directory))?;
        let prefix = with_slash(directory);
        let entry = |object: &opendal_core::Entry| {
            let name = object.path().strip_prefix(prefix.trim_start_matches('/'))?;
            let entry = name.strip_suffix('/').map_or_else(|| Entry::file(name), Entry::dir);
            is_reachable(&entry.name).then_some(entry)
        };
        Ok(listing.iter().filter_map(entry).collect())
    }

    /// Every key below a directory, as a path, in byte order. Those of markers end in a slash.
    async fn paths_below(&self, directory: &VfsPath) -> VfsResult<Vec<(String, u64)>> {
        let listing = self.list(directory, ListOptions { recursive: true, ..Default::default() }).await?;
        let paths = listing.map_ok(|object| (format!("/{}", object.path()), object.metadata().content_length()));
        let mut paths: Vec<_> = paths.try_collect().await.map_err(failure(directory))?;
        paths.sort();
        Ok(paths)
    }

    /// The objects that make up a file or a directory.
    async fn subtree(&self, path: &VfsPath, kind: EntryKind) -> VfsResult<Vec<String>> {
        if kind == EntryKind::File {
            return Ok(vec![path.to_string()]);
        }
        let paths: Vec<String> = self.paths_below(path).await?.into_iter().map(|(path, _)| path).collect();
        if paths.iter().any(|path| !path.trim_end_matches('/').split('/').skip(1).all(is_reachable)) {
            return Err(Code::Invalid.with("It holds a key that is no valid path. Use an S3 client").at(path));
        }
        Ok(paths)
    }

    async fn mark(&self, directory: &VfsPath) -> VfsResult<()> {
        if directory.is_root() {
            return Ok(());
        }
        self.objects.create_dir(&with_slash(directory)).await.map_err(failure(directory))
    }

    /// Counts the files and directories. The parent gets a marker, so that it stays.
    async fn delete(&self, path: &VfsPath, mut objects: Vec<String>) -> VfsResult<u64> {
        // Also those with no marker: some servers keep a directory until it is deleted by name.
        let directories: BTreeSet<VfsPath> = objects
            .iter()
            .filter_map(|object| VfsPath::parse(object.rsplit_once('/')?.0).ok())
            .flat_map(|directory| directory.ancestors())
            .filter(|directory| directory.starts_with(path))
            .collect();
        objects.retain(|object| !object.ends_with('/'));
        let count = objects.len() + directories.len();
        self.mark(&path.parent().unwrap_or_else(VfsPath::root)).await?;
        self.objects.delete_iter(objects).await.map_err(failure(path))?;
        for directory in directories.iter().rev() {
            self.objects.delete(&with_slash(directory)).await.map_err(failure(path))?;
        }
        Ok(count as u64)
    }

    /// `None` if another writer came between reading and writing.
    async fn try_write(&self, write: &Write<'_>) -> VfsResult<Option<()>> {
        let (found, facts) = self.find_place(&write.path).await?;
        write.allow(found)?;
        let key = self.key(write.path.as_str())?;
        let mut options = WriteOptions { content_type: Some("text/plain; charset=utf-8".into()), ..Default::default() };
        let mut old = None;
        if write.appends() || write.if_version.is_some() {
            options.if_not_exists = facts.is_none();
            options.if_match = facts.as_ref().and_then(Metadata::etag).map(str::to_owned);
            if facts.is_some() {
                found.allow_read(&write.path)?;
                let same = ReadOptions { if_match: options.if_match.clone(), ..Default::default() };
                let read = unless_overtaken(self.objects.read_options(key, same).await, &write.path)?;
                let Some(bytes) = read else { return Ok(None) };
                old = Some(bytes.to_vec());
            }
            write.allow_over(old.as_deref())?;
        }
        let written = self.objects.write_options(key, write.applied_to(old.as_deref()), options).await;
        unless_overtaken(written.map(drop), &write.path)
    }

    /// Empty for what is not text, or has gone since it was listed.
    async fn text_for_search(&self, path: &str, bytes: u64) -> VfsResult<String> {
        let root = VfsPath::root();
        if bytes > limits::FILE_BYTES as u64 {
            return Ok(String::new());
        }
        let content = unless_overtaken(self.objects.read(path).await, &root)?;
        Ok(content.and_then(|content| rules::text(content.to_vec(), &root).ok()).unwrap_or_default())
    }
}

fn is_directory_object(facts: &Metadata) -> bool {
    facts.content_type().is_some_and(|kind| kind.ends_with("directory"))
}

/// Whether a name leads to the object of that name. OpenDAL trims spaces, and some servers read a backslash as a slash.
fn is_reachable(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && name.trim() == name && !name.contains(|c| c < ' ' || c == '/' || c == '\\')
}

fn unless_overtaken<T>(outcome: Result<T, Error>, path: &VfsPath) -> VfsResult<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(error)
            if matches!(error.kind(), ErrorKind::ConditionNotMatch | ErrorKind::Conflict | ErrorKind::NotFound) =>
        {
            Ok(None)
        }
        Err(error) => Err(failure(path)(error)),
    }
}

/// OpenDAL's own words hold URLs and headers, so they go only to the debug log.
fn failure(path: &VfsPath) -> impl Fn(Error) -> VfsError {
    move |error| {
        tracing::debug!("The bucket failed: {error}");
        match error.kind() {
            ErrorKind::NotFound => Code::NotFound.at(path),
            ErrorKind::PermissionDenied => Code::Denied.with("The bucket refused this mount's keys").at(path),
            ErrorKind::ConfigInvalid => Code::Io.with("The bucket does not exist").at(path),
            ErrorKind::RateLimited => Code::Io.with("The bucket is busy. Try again").at(path),
            _ => Code::Io.with("The bucket failed or did not answer; a change may be partly made").at(path),
        }
    }
}

#[async_trait]
impl Backend for Bucket {
    async fn read(&self, _: &Namespace, path: &VfsPath) -> VfsResult<String> {
        self.find(path).await?.0.allow_read(path)?;
        rules::text(self.objects.read(path.as_str()).await.map_err(failure(path))?.to_vec(), path)
    }

    async fn stat(&self, _: &Namespace, path: &VfsPath) -> VfsResult<Option<Stat>> {
        Ok(match self.find(path).await?.0 {
            Found::File { bytes } => Some(Stat::File { bytes }),
            Found::Dir => Some(Stat::Dir { children: self.entries(path).await?.len() as u64 }),
            Found::Nothing | Found::UnderFile => None,
        })
    }

    async fn ls(&self, _: &Namespace, path: &VfsPath) -> VfsResult<Vec<Entry>> {
        self.find(path).await?.0.allow_ls(path)?;
        self.entries(path).await
    }

    async fn write(&self, _: &Namespace, write: &Write<'_>) -> VfsResult<()> {
        let _turn = self.tree.read().await;
        let started = Instant::now();
        while self.try_write(write).await?.is_none() {
            if started.elapsed() > limits::CALL_TIME {
                return Err(Code::Conflict.with("Other writers keep coming first. Try again").at(&write.path));
            }
            // Random, so that writers who collided do not collide again.
            tokio::time::sleep(Duration::from_millis((uuid::Uuid::new_v4().as_u128() % 50) as u64)).await;
        }
        Ok(())
    }

    async fn mkdir(&self, _: &Namespace, path: &VfsPath) -> VfsResult<bool> {
        let _turn = self.tree.write().await;
        let existed = self.find_place(path).await?.0.allow_mkdir(path)?;
        if !existed {
            self.mark(path).await?;
        }
        Ok(existed)
    }

    async fn rm(&self, _: &Namespace, path: &VfsPath) -> VfsResult<u64> {
        let _turn = self.tree.write().await;
        let objects = self.subtree(path, self.find(path).await?.0.existing(path)?).await?;
        self.delete(path, objects).await
    }

    async fn mv(&self, _: &Namespace, step: &Move) -> VfsResult<()> {
        let _turn = self.tree.write().await;
        let (source, _) = self.find(&step.from).await?;
        step.allow(source, self.find_place(&step.to).await?.0)?;
        let objects = self.subtree(&step.from, source.existing(&step.from)?).await?;
        let mut copies = Vec::new();
        for old in &objects {
            let new = VfsPath::parse(&step.carry(old.trim_end_matches('/'))?)?;
            self.key(new.as_str())?;
            copies.push(async move {
                if old.ends_with('/') {
                    return self.mark(&new).await;
                }
                self.objects.copy(old, new.as_str()).await.map(drop).map_err(failure(&new))
            });
        }
        // Nothing is deleted until everything is copied, so a failure loses nothing.
        stream::iter(copies).buffer_unordered(PARALLEL_REQUESTS).try_collect::<()>().await?;
        self.delete(&step.from, objects).await.map(drop)
    }

    async fn scan(&self, _: &Namespace, scan: &mut Scan<'_>) -> VfsResult<()> {
        if self.key(scan.directory().as_str()).is_err() {
            return Ok(());
        }
        let mut files = self.paths_below(scan.directory()).await?;
        files.retain(|(path, _)| path.split('/').skip(1).all(is_reachable) && scan.wants(path));
        for batch in files.chunks(PARALLEL_REQUESTS) {
            let wanted = batch.iter().filter(|_| scan.needs_content());
            let texts = try_join_all(wanted.map(|(path, bytes)| self.text_for_search(path, *bytes))).await?;
            for (index, (path, _)) in batch.iter().enumerate() {
                if scan.offer(path, texts.get(index).map_or("", String::as_str))?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn guarantees(&self) -> &'static str {
        "A write or append is atomic. `rm` and `mv` are not: others may see them half done, and a write made meanwhile \
         below their path may be lost. `grep` downloads each file, so give it a `path_filter`."
    }
}
