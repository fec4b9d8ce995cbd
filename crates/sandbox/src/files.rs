//! The guest's file system. It lives in memory, within caps, and has no link to the host's.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wasmtime_wasi::p2::bindings::sync::filesystem::types::ErrorCode;

use crate::library;
use crate::usage::{Note, Usage};

const WORK: &str = "work";
const MAX_PATH_BYTES: usize = 1024;

type Result<T> = std::result::Result<T, ErrorCode>;

/// The files that an instance starts with, by path from the root: `work/lab.py`. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Files(BTreeMap<String, Arc<Vec<u8>>>);

impl Files {
    pub fn insert(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), Arc::new(content.into()));
    }
}

pub struct Disk {
    used_bytes: AtomicUsize,
    changed: AtomicBool,
    usage: Arc<Usage>,
}

/// A file outlives its name while it is open, so its bytes are given back only when it is dropped.
pub struct File {
    content: Mutex<Arc<Vec<u8>>>,
    disk: Option<Arc<Disk>>,
}

impl File {
    fn new(content: Arc<Vec<u8>>, disk: Option<&Arc<Disk>>) -> Arc<Self> {
        if let Some(disk) = disk {
            disk.used_bytes.fetch_add(content.len(), Relaxed);
        }
        Arc::new(Self { content: Mutex::new(content), disk: disk.cloned() })
    }

    fn content(&self) -> MutexGuard<'_, Arc<Vec<u8>>> {
        self.content.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn size(&self) -> u64 {
        self.content().len() as u64
    }

    pub fn read(&self, offset: u64, length: u64) -> Vec<u8> {
        let content = self.content();
        let within = |position: u64| position.min(content.len() as u64) as usize;
        content[within(offset)..within(offset.saturating_add(length))].to_vec()
    }

    pub fn resize(&self, size: u64) -> Result<()> {
        let disk = self.disk.as_ref().ok_or(ErrorCode::ReadOnly)?;
        let mut content = self.content();
        let others = disk.used_bytes.load(Relaxed) - content.len();
        if size > content.len() as u64 && size.saturating_add(others as u64) > disk.usage.limits.file_bytes as u64 {
            disk.usage.note(Note::FileBytes);
            return Err(ErrorCode::InsufficientSpace);
        }
        disk.used_bytes.store(others + size as usize, Relaxed);
        disk.changed.store(true, Relaxed);
        let bytes = Arc::make_mut(&mut content);
        bytes.resize(size as usize, 0);
        bytes.shrink_to(2 * size as usize);
        Ok(())
    }

    pub fn write(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.resize(self.size().max(offset.saturating_add(bytes.len() as u64)))?;
        Arc::make_mut(&mut self.content())[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

impl Drop for File {
    fn drop(&mut self) {
        if let Some(disk) = &self.disk {
            disk.used_bytes.fetch_sub(self.size() as usize, Relaxed);
        }
    }
}

#[derive(Clone)]
pub enum Node {
    Folder,
    File(Arc<File>),
}

pub struct FileSystem {
    nodes: BTreeMap<String, Node>,
    initial: Files,
    disk: Arc<Disk>,
}

/// Joins and normalises. The root is the empty path, and `..` goes no higher.
pub fn resolve(folder: &str, path: &str) -> Result<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    Some(parts.join("/")).filter(|joined| joined.len() <= MAX_PATH_BYTES).ok_or(ErrorCode::NameTooLong)
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl FileSystem {
    pub fn new(initial: Files, usage: Arc<Usage>) -> Self {
        let disk = Arc::new(Disk { used_bytes: AtomicUsize::new(0), changed: AtomicBool::new(false), usage });
        let nodes = ["", WORK, "tmp"].map(|folder| (folder.to_owned(), Node::Folder)).into();
        let mut system = Self { nodes, initial, disk };
        system.add_initial(|_| true);
        system
    }

    fn add_initial(&mut self, wanted: impl Fn(&str) -> bool) {
        for (path, content) in self.initial.0.iter().filter(|(path, _)| wanted(path)) {
            self.nodes.extend(path.match_indices('/').map(|(end, _)| (path[..end].to_owned(), Node::Folder)));
            self.nodes.insert(path.clone(), Node::File(File::new(content.clone(), Some(&self.disk))));
        }
    }

    pub fn reset_work_folder(&mut self) {
        if self.disk.changed.swap(false, Relaxed) {
            self.nodes.retain(|path, _| !is_within(path, WORK));
            self.nodes.insert(WORK.to_owned(), Node::Folder);
            self.add_initial(|path| is_within(path, WORK));
        }
    }

    /// The size of a file, or `None` for a folder. Unlike `open`, this unpacks nothing.
    pub fn size_of(&self, path: &str) -> Result<Option<u64>> {
        match self.nodes.get(path) {
            Some(Node::Folder) => Ok(None),
            Some(Node::File(file)) => Ok(Some(file.size())),
            None => Ok(library::ENTRIES.get(path).ok_or(ErrorCode::NoEntry)?.map(|file| file.size as u64)),
        }
    }

    pub fn open(&self, path: &str) -> Result<Node> {
        if let Some(node) = self.nodes.get(path) {
            return Ok(node.clone());
        }
        match library::ENTRIES.get(path).ok_or(ErrorCode::NoEntry)? {
            Some(file) => Ok(Node::File(File::new(Arc::new(library::read(file).or(Err(ErrorCode::Io))?), None))),
            None => Ok(Node::Folder),
        }
    }

    /// Names, and whether each is a folder.
    pub fn list(&self, folder: &str) -> Vec<(String, bool)> {
        let own = self.nodes.iter().map(|(path, node)| (path.as_str(), matches!(node, Node::Folder)));
        let shared = library::ENTRIES.iter().map(|(path, file)| (*path, file.is_none()));
        own.chain(shared)
            .filter(|(path, _)| !path.is_empty() && split(path).0 == folder)
            .map(|(path, is_folder)| (split(path).1.to_owned(), is_folder))
            .collect()
    }

    pub fn create_file(&mut self, path: &str) -> Result<Node> {
        self.create(path, Node::File(File::new(Arc::default(), Some(&self.disk))))
    }

    pub fn create(&mut self, path: &str, node: Node) -> Result<Node> {
        if self.size_of(path).is_ok() {
            return Err(ErrorCode::Exist);
        }
        self.begin_change(path)?;
        if self.nodes.len() >= self.disk.usage.limits.file_count {
            self.disk.usage.note(Note::FileCount);
            return Err(ErrorCode::InsufficientSpace);
        }
        self.nodes.insert(path.to_owned(), node.clone());
        Ok(node)
    }

    pub fn remove(&mut self, path: &str, as_folder: bool) -> Result<()> {
        self.begin_change(path)?;
        match (self.size_of(path)?, as_folder) {
            (None, false) => Err(ErrorCode::IsDirectory),
            (Some(_), true) => Err(ErrorCode::NotDirectory),
            (None, true) if !self.list(path).is_empty() => Err(ErrorCode::NotEmpty),
            _ => self.nodes.remove(path).map(drop).ok_or(ErrorCode::NoEntry),
        }
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        self.begin_change(from)?;
        self.begin_change(to)?;
        let is_folder = self.size_of(from)?.is_none();
        if from == to {
            return Ok(());
        }
        if is_within(to, from) {
            return Err(ErrorCode::Invalid);
        }
        let old_paths = self.nodes.keys().filter(|path| is_within(path, from));
        let moves = old_paths.map(|old| Ok((old.clone(), resolve(to, &old[from.len()..])?)));
        let moves = moves.collect::<Result<Vec<_>>>()?;
        if self.size_of(to).is_ok() {
            self.remove(to, is_folder)?;
        }
        for (old, new) in moves {
            if let Some(node) = self.nodes.remove(&old) {
                self.nodes.insert(new, node);
            }
        }
        Ok(())
    }

    fn begin_change(&self, path: &str) -> Result<()> {
        if path.is_empty() || library::covers(path) {
            return Err(ErrorCode::ReadOnly);
        }
        self.disk.changed.store(true, Relaxed);
        self.size_of(split(path).0)?.map_or(Ok(()), |_| Err(ErrorCode::NotDirectory))
    }
}
