use std::cell::RefCell;

use linda_vfs::{Code, Entry, MemoryTree, VfsPath, VfsResult, WriteMode};
use serde_json::Value;

use crate::Task;
use crate::task::ready;
use crate::workspace::{Caller, Mount};

const MAX_BYTES: usize = 32_000_000;

/// Files that live as long as the mount.
#[derive(Default)]
pub(crate) struct MemoryMount {
    files: RefCell<MemoryTree>,
}

impl MemoryMount {
    pub fn new(files: MemoryTree) -> Self {
        Self { files: RefCell::new(files) }
    }
}

impl Mount for MemoryMount {
    fn ls<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Vec<Entry>>> {
        ready(self.files.borrow().ls(path))
    }

    fn read<'a>(&'a self, path: &'a VfsPath, _: &'a Caller) -> Task<'a, VfsResult<String>> {
        ready(self.files.borrow().read(path).map(str::to_owned))
    }

    fn write<'a>(
        &'a self,
        path: &'a VfsPath,
        body: &'a str,
        mode: WriteMode,
        _: &'a Caller,
    ) -> Task<'a, VfsResult<Value>> {
        let mut files = self.files.borrow_mut();
        let replaced = if mode == WriteMode::Replace { files.read(path).map_or(0, str::len) } else { 0 };
        if files.bytes() - replaced + body.len() > MAX_BYTES {
            return ready(Err(Code::TooBig.with(format!("The mount holds at most {MAX_BYTES} bytes")).at(path)));
        }
        ready(files.write(path, body, mode).map(|()| Value::Null))
    }

    fn mkdir<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        ready(self.files.borrow_mut().mkdir(path))
    }

    fn rm<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        ready(self.files.borrow_mut().rm(path))
    }

    fn mv<'a>(&'a self, from: &'a VfsPath, to: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        ready(self.files.borrow_mut().mv(from, to))
    }

    fn files(&self) -> Option<MemoryTree> {
        Some(self.files.borrow().clone())
    }
}
