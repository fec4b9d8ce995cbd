//! `wasi:filesystem` over the in-memory file system.

use std::sync::Arc;

use wasmtime::component::{Resource, ResourceTableError};
use wasmtime_wasi::p2::bindings::filesystem::preopens;
use wasmtime_wasi::p2::bindings::sync::filesystem::types::{
    self, Advice, Descriptor, DescriptorFlags, DescriptorStat, DescriptorType, DirectoryEntry, DirectoryEntryStream,
    ErrorCode, MetadataHashValue, NewTimestamp, OpenFlags, PathFlags,
};
use wasmtime_wasi::p2::bindings::sync::io::streams::Error as StreamFailure;
use wasmtime_wasi::p2::{DynInputStream, DynOutputStream, FsError, FsResult};

use super::{Guest, streams};
use crate::files::{self, File, Node};

// The bindings name wasmtime-wasi's own types. A resource is only a table index, so ours are kept under theirs.
type Fd = Resource<Descriptor>;
type Listing = std::vec::IntoIter<(String, bool)>;

struct Handle {
    path: String,
    node: Node,
    flags: DescriptorFlags,
}

/// `FsError` is built from the async bindings' error code, so ours rides in its trap and is unwrapped on return.
fn refused(code: ErrorCode) -> FsError {
    FsError::trap(code)
}

fn kind(is_folder: bool) -> DescriptorType {
    if is_folder { DescriptorType::Directory } else { DescriptorType::RegularFile }
}

fn identity(path: &str) -> MetadataHashValue {
    MetadataHashValue { lower: xxhash_rust::xxh3::xxh3_64(path.as_bytes()), upper: 0 }
}

impl Guest {
    fn handle(&self, fd: &Fd) -> FsResult<&Handle> {
        Ok(self.table.get(&Resource::new_borrow(fd.rep()))?)
    }

    fn path_at(&self, fd: &Fd, path: &str) -> FsResult<String> {
        files::resolve(&self.handle(fd)?.path, path).map_err(refused)
    }

    fn file(&self, fd: &Fd, needs: DescriptorFlags) -> FsResult<Arc<File>> {
        match self.handle(fd)? {
            Handle { node: Node::File(file), flags, .. } if flags.contains(needs) => Ok(file.clone()),
            Handle { node: Node::File(_), .. } => Err(refused(ErrorCode::BadDescriptor)),
            Handle { node: Node::Folder, .. } => Err(refused(ErrorCode::IsDirectory)),
        }
    }

    fn keep<T: Send + 'static, As: 'static>(&mut self, value: T) -> FsResult<Resource<As>> {
        match self.table.push(value) {
            Err(ResourceTableError::Full) => Err(refused(ErrorCode::Quota)),
            kept => Ok(Resource::new_own(kept?.rep())),
        }
    }

    fn about(&self, size: Option<u64>) -> DescriptorStat {
        let time = Some(self.clock.date_of_start());
        DescriptorStat {
            type_: kind(size.is_none()),
            link_count: 1,
            size: size.unwrap_or(0),
            data_access_timestamp: time,
            data_modification_timestamp: time,
            status_change_timestamp: time,
        }
    }
}

impl preopens::Host for Guest {
    fn get_directories(&mut self) -> wasmtime::Result<Vec<(Fd, String)>> {
        let flags = DescriptorFlags::READ | DescriptorFlags::MUTATE_DIRECTORY;
        let root = self.table.push(Handle { path: String::new(), node: Node::Folder, flags })?;
        Ok(vec![(Resource::new_own(root.rep()), "/".to_owned())])
    }
}

impl types::Host for Guest {
    fn convert_error_code(&mut self, error: FsError) -> wasmtime::Result<ErrorCode> {
        error.downcast().map(Into::into).or_else(|other| other.downcast())
    }

    fn filesystem_error_code(&mut self, error: Resource<StreamFailure>) -> wasmtime::Result<Option<ErrorCode>> {
        Ok(self.table.get(&error)?.downcast_ref().copied())
    }
}

impl types::HostDescriptor for Guest {
    fn open_at(&mut self, fd: Fd, _: PathFlags, path: String, how: OpenFlags, flags: DescriptorFlags) -> FsResult<Fd> {
        let path = self.path_at(&fd, &path)?;
        let node = match self.files.open(&path) {
            Ok(_) if how.contains(OpenFlags::CREATE | OpenFlags::EXCLUSIVE) => Err(ErrorCode::Exist),
            Err(ErrorCode::NoEntry) if how.contains(OpenFlags::CREATE) => self.files.create_file(&path),
            Ok(Node::File(_)) if how.contains(OpenFlags::DIRECTORY) => Err(ErrorCode::NotDirectory),
            Ok(Node::File(file)) if how.contains(OpenFlags::TRUNCATE) => file.resize(0).map(|()| Node::File(file)),
            Ok(Node::Folder) if flags.contains(DescriptorFlags::WRITE) => Err(ErrorCode::IsDirectory),
            other => other,
        };
        self.keep(Handle { path, node: node.map_err(refused)?, flags })
    }

    fn drop(&mut self, fd: Fd) -> wasmtime::Result<()> {
        self.table.delete(Resource::<Handle>::new_own(fd.rep()))?;
        Ok(())
    }

    fn read_via_stream(&mut self, fd: Fd, offset: u64) -> FsResult<Resource<DynInputStream>> {
        self.keep(streams::file_reader(self.file(&fd, DescriptorFlags::READ)?, offset))
    }

    fn write_via_stream(&mut self, fd: Fd, offset: u64) -> FsResult<Resource<DynOutputStream>> {
        self.keep(streams::file_writer(self.file(&fd, DescriptorFlags::WRITE)?, Some(offset)))
    }

    fn append_via_stream(&mut self, fd: Fd) -> FsResult<Resource<DynOutputStream>> {
        self.keep(streams::file_writer(self.file(&fd, DescriptorFlags::WRITE)?, None))
    }

    fn read(&mut self, fd: Fd, length: u64, offset: u64) -> FsResult<(Vec<u8>, bool)> {
        let file = self.file(&fd, DescriptorFlags::READ)?;
        Ok((file.read(offset, length), offset.saturating_add(length) > file.size()))
    }

    fn write(&mut self, fd: Fd, bytes: Vec<u8>, offset: u64) -> FsResult<u64> {
        self.file(&fd, DescriptorFlags::WRITE)?.write(offset, &bytes).map_err(refused)?;
        Ok(bytes.len() as u64)
    }

    fn set_size(&mut self, fd: Fd, size: u64) -> FsResult<()> {
        self.file(&fd, DescriptorFlags::WRITE)?.resize(size).map_err(refused)
    }

    fn get_flags(&mut self, fd: Fd) -> FsResult<DescriptorFlags> {
        Ok(self.handle(&fd)?.flags)
    }

    fn get_type(&mut self, fd: Fd) -> FsResult<DescriptorType> {
        Ok(self.stat(fd)?.type_)
    }

    fn stat(&mut self, fd: Fd) -> FsResult<DescriptorStat> {
        Ok(match &self.handle(&fd)?.node {
            Node::File(file) => self.about(Some(file.size())),
            Node::Folder => self.about(None),
        })
    }

    fn stat_at(&mut self, fd: Fd, _: PathFlags, path: String) -> FsResult<DescriptorStat> {
        Ok(self.about(self.files.size_of(&self.path_at(&fd, &path)?).map_err(refused)?))
    }

    fn metadata_hash(&mut self, fd: Fd) -> FsResult<MetadataHashValue> {
        Ok(identity(&self.handle(&fd)?.path))
    }

    fn metadata_hash_at(&mut self, fd: Fd, _: PathFlags, path: String) -> FsResult<MetadataHashValue> {
        let path = self.path_at(&fd, &path)?;
        self.files.size_of(&path).map_err(refused)?;
        Ok(identity(&path))
    }

    fn is_same_object(&mut self, one: Fd, other: Fd) -> wasmtime::Result<bool> {
        Ok(self.handle(&one)?.path == self.handle(&other)?.path)
    }

    fn read_directory(&mut self, fd: Fd) -> FsResult<Resource<DirectoryEntryStream>> {
        let listing: Listing = self.files.list(&self.handle(&fd)?.path).into_iter();
        self.keep(listing)
    }

    fn create_directory_at(&mut self, fd: Fd, path: String) -> FsResult<()> {
        let path = self.path_at(&fd, &path)?;
        self.files.create(&path, Node::Folder).map(drop).map_err(refused)
    }

    fn remove_directory_at(&mut self, fd: Fd, path: String) -> FsResult<()> {
        let path = self.path_at(&fd, &path)?;
        self.files.remove(&path, true).map_err(refused)
    }

    fn unlink_file_at(&mut self, fd: Fd, path: String) -> FsResult<()> {
        let path = self.path_at(&fd, &path)?;
        self.files.remove(&path, false).map_err(refused)
    }

    fn rename_at(&mut self, fd: Fd, from: String, to_fd: Fd, to: String) -> FsResult<()> {
        let (from, to) = (self.path_at(&fd, &from)?, self.path_at(&to_fd, &to)?);
        self.files.rename(&from, &to).map_err(refused)
    }

    fn readlink_at(&mut self, _: Fd, _: String) -> FsResult<String> {
        Err(refused(ErrorCode::Invalid))
    }

    fn symlink_at(&mut self, _: Fd, _: String, _: String) -> FsResult<()> {
        Err(refused(ErrorCode::Unsupported))
    }

    fn link_at(&mut self, _: Fd, _: PathFlags, _: String, _: Fd, _: String) -> FsResult<()> {
        Err(refused(ErrorCode::Unsupported))
    }

    // Memory has nothing to flush, and files keep no times.

    fn advise(&mut self, _: Fd, _: u64, _: u64, _: Advice) -> FsResult<()> {
        Ok(())
    }

    fn sync(&mut self, _: Fd) -> FsResult<()> {
        Ok(())
    }

    fn sync_data(&mut self, _: Fd) -> FsResult<()> {
        Ok(())
    }

    fn set_times(&mut self, _: Fd, _: NewTimestamp, _: NewTimestamp) -> FsResult<()> {
        Ok(())
    }

    fn set_times_at(
        &mut self,
        fd: Fd,
        flags: PathFlags,
        path: String,
        _: NewTimestamp,
        _: NewTimestamp,
    ) -> FsResult<()> {
        self.stat_at(fd, flags, path).map(drop)
    }
}

impl types::HostDirectoryEntryStream for Guest {
    fn read_directory_entry(&mut self, stream: Resource<DirectoryEntryStream>) -> FsResult<Option<DirectoryEntry>> {
        let listing = self.table.get_mut(&Resource::<Listing>::new_borrow(stream.rep()))?;
        Ok(listing.next().map(|(name, is_folder)| DirectoryEntry { name, type_: kind(is_folder) }))
    }

    fn drop(&mut self, stream: Resource<DirectoryEntryStream>) -> wasmtime::Result<()> {
        self.table.delete(Resource::<Listing>::new_own(stream.rep()))?;
        Ok(())
    }
}
