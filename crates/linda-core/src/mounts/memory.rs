//! Files that live as long as their mount.

use std::cell::RefCell;

use linda_form::text::{clip, quote};
use linda_vfs::{Code, Entry, MemoryTree, VfsPath, VfsResult, WriteMode};
use serde_json::Value;

use super::{Files, OwnerCode};
use crate::Task;
use crate::json::to_text;
use crate::workspace::{Caller, Mount};

const MAX_BYTES: usize = 32_000_000;

#[derive(Default)]
pub(crate) struct MemoryMount {
    files: RefCell<MemoryTree>,
    /// Who has the files that it starts with. They may be large, so they are fetched at its first use.
    seed: RefCell<Option<OwnerCode>>,
}

impl MemoryMount {
    /// `texts` is an object, by path.
    pub fn new(texts: &Value) -> Self {
        let texts = texts.as_object().into_iter().flatten();
        let files = texts.fold(Files::default(), |files, (path, text)| files.file(path, &to_text(text)));
        Self { files: RefCell::new(files.0), ..Self::default() }
    }

    pub fn seeded_by(owner: OwnerCode) -> Self {
        Self { seed: RefCell::new(Some(owner)), ..Self::default() }
    }

    async fn sow(&self) -> VfsResult<()> {
        let Some(OwnerCode { world, id, .. }) = self.seed.borrow().clone() else { return Ok(()) };
        let mut files = MemoryTree::default();
        if let Some(Value::Object(texts)) = world.ports.host.call(id, "seed", Vec::new()).await? {
            for (path, text) in texts {
                let written =
                    VfsPath::parse_url_safe(&path).and_then(|at| files.write(&at, &to_text(&text), WriteMode::Replace));
                written.map_err(|error| {
                    Code::Invalid.with(format!(
                        "The file {} cannot be mounted: {}",
                        quote(&clip(&path, 80)),
                        error.message
                    ))
                })?;
                world.ports.clock.breathe().await;
            }
        }
        // Another call may have been quicker, and have written since.
        if self.seed.take().is_some() {
            self.files.replace(files);
        }
        Ok(())
    }

    fn with<'a, T>(&'a self, work: impl FnOnce(&mut MemoryTree) -> VfsResult<T> + 'a) -> Task<'a, VfsResult<T>> {
        Box::pin(async move {
            self.sow().await?;
            work(&mut self.files.borrow_mut())
        })
    }
}

impl Mount for MemoryMount {
    fn ls<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Vec<Entry>>> {
        self.with(|files| files.ls(path))
    }

    fn read<'a>(&'a self, path: &'a VfsPath, _: &'a Caller) -> Task<'a, VfsResult<String>> {
        self.with(|files| files.read(path).map(str::to_owned))
    }

    fn write<'a>(
        &'a self,
        path: &'a VfsPath,
        body: &'a str,
        mode: WriteMode,
        _: &'a Caller,
    ) -> Task<'a, VfsResult<Value>> {
        self.with(move |files| {
            let replaced = if mode == WriteMode::Replace { files.read(path).map_or(0, str::len) } else { 0 };
            if files.bytes() - replaced + body.len() > MAX_BYTES {
                return Err(Code::TooBig.with(format!("The mount holds at most {MAX_BYTES} bytes")).at(path));
            }
            files.write(path, body, mode).map(|()| Value::Null)
        })
    }

    fn mkdir<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        self.with(|files| files.mkdir(path))
    }

    fn rm<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        self.with(|files| files.rm(path))
    }

    fn mv<'a>(&'a self, from: &'a VfsPath, to: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        self.with(|files| files.mv(from, to))
    }

    fn files(&self) -> Option<MemoryTree> {
        self.seed.borrow().is_none().then(|| self.files.borrow().clone())
    }
}
