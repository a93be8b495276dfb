use std::collections::BTreeMap;

use crate::{Code, Entry, VfsPath, VfsResult, WriteMode};

#[derive(Clone, Debug)]
enum Node {
    Dir(Children),
    File(String),
}

type Children = BTreeMap<String, Node>;

/// Files in memory. A call that fails changes nothing.
#[derive(Clone, Debug)]
pub struct MemoryTree {
    root: Node,
}

impl Default for MemoryTree {
    fn default() -> Self {
        Self { root: Node::Dir(Children::new()) }
    }
}

impl Node {
    fn bytes(&self) -> usize {
        match self {
            Self::File(text) => text.len(),
            Self::Dir(children) => children.iter().map(|(name, child)| name.len() + child.bytes()).sum(),
        }
    }

    fn collect<'a>(&'a self, path: String, files: &mut Vec<(String, &'a str)>) {
        match self {
            Self::File(text) => files.push((path, text)),
            Self::Dir(children) => {
                children.iter().for_each(|(name, child)| child.collect(format!("{path}/{name}"), files))
            }
        }
    }

    /// Fails if anything in this node would lie past the limits on paths, were it at `path`.
    fn check_paths(&self, path: &str) -> VfsResult<()> {
        VfsPath::parse(path)?;
        let Self::Dir(children) = self else { return Ok(()) };
        children.iter().try_for_each(|(name, child)| child.check_paths(&format!("{path}/{name}")))
    }
}

impl MemoryTree {
    /// The size of all names and contents.
    pub fn bytes(&self) -> usize {
        self.root.bytes()
    }

    /// The path and text of every file.
    pub fn all_files(&self) -> Vec<(String, &str)> {
        let mut files = Vec::new();
        self.root.collect(String::new(), &mut files);
        files
    }

    pub fn ls(&self, path: &VfsPath) -> VfsResult<Vec<Entry>> {
        let Node::Dir(children) = self.node(path)? else { return Err(Code::NotDirectory.at(path)) };
        let entry = |(name, node): (&String, &Node)| match node {
            Node::Dir(_) => Entry::dir(name),
            Node::File(_) => Entry::file(name),
        };
        Ok(children.iter().map(entry).collect())
    }

    pub fn read(&self, path: &VfsPath) -> VfsResult<&str> {
        match self.node(path)? {
            Node::File(text) => Ok(text),
            Node::Dir(_) => Err(Code::IsDirectory.at(path)),
        }
    }

    /// Creates missing parents.
    pub fn write(&mut self, path: &VfsPath, body: &str, mode: WriteMode) -> VfsResult<()> {
        let parent = path.parent().ok_or_else(|| Code::IsDirectory.at(path))?;
        match self.make_dir(&parent)?.entry(path.name().into()).or_insert(Node::File(String::new())) {
            Node::Dir(_) => return Err(Code::IsDirectory.at(path)),
            Node::File(text) if mode == WriteMode::Append => text.push_str(body),
            Node::File(text) => *text = body.into(),
        }
        Ok(())
    }

    /// Creates missing parents. A directory that exists is no error.
    pub fn mkdir(&mut self, path: &VfsPath) -> VfsResult<()> {
        if self.read(path).is_ok() { Err(Code::Exists.at(path)) } else { self.make_dir(path).map(drop) }
    }

    /// Takes a directory's contents with it.
    pub fn rm(&mut self, path: &VfsPath) -> VfsResult<()> {
        self.take(path).map(drop)
    }

    /// Creates missing parents, and never replaces anything.
    pub fn mv(&mut self, from: &VfsPath, to: &VfsPath) -> VfsResult<()> {
        let Some(parent) = to.parent().filter(|parent| !parent.starts_with(from)) else {
            return Err(Code::Invalid.with("Cannot move a directory into itself, or onto the root").at(to));
        };
        self.node(from)?.check_paths(to.as_str())?;
        if self.node(to).is_ok() {
            return Err(Code::Exists.at(to));
        }
        self.make_dir(&parent)?;
        let node = self.take(from)?;
        self.make_dir(&parent)?.insert(to.name().into(), node);
        Ok(())
    }

    fn node(&self, path: &VfsPath) -> VfsResult<&Node> {
        path.segments().try_fold(&self.root, |node, name| match node {
            Node::Dir(children) => children.get(name).ok_or_else(|| Code::NotFound.at(path)),
            Node::File(_) => Err(Code::NotDirectory.at(path)),
        })
    }

    fn make_dir(&mut self, path: &VfsPath) -> VfsResult<&mut Children> {
        let mut node = &mut self.root;
        for name in path.segments() {
            let Node::Dir(children) = node else { return Err(Code::NotDirectory.at(path)) };
            node = children.entry(name.into()).or_insert(Node::Dir(Children::new()));
        }
        if let Node::Dir(children) = node { Ok(children) } else { Err(Code::NotDirectory.at(path)) }
    }

    fn take(&mut self, path: &VfsPath) -> VfsResult<Node> {
        let parent = path.parent().ok_or_else(|| Code::Invalid.with("Cannot remove the root").at(path))?;
        self.node(path)?;
        self.make_dir(&parent)?.remove(path.name()).ok_or_else(|| Code::NotFound.at(path))
    }
}
