//! The guest's byte streams: stdin, stdout and stderr, and open files.

use std::io::{self, Read, Write};
use std::sync::Arc;

use bytes::Bytes;
use wasmtime::component::Resource;
use wasmtime_wasi::p2::bindings::cli::{stderr, stdin, stdout};
use wasmtime_wasi::p2::{
    DynInputStream, DynOutputStream, InputStream, OutputStream, Pollable, StreamError, StreamResult,
};

use super::Guest;
use crate::files::File;
use crate::limits::Halt;
use crate::setup::Streams;
use crate::usage::Usage;

const CHUNK_BYTES: usize = 1 << 20;

/// A stream that is always ready, and does its work in a closure.
struct Reader<F>(F);
struct Writer<F>(F);

#[wasmtime_wasi::async_trait]
impl<F: Send + 'static> Pollable for Reader<F> {
    async fn ready(&mut self) {}
}

#[wasmtime_wasi::async_trait]
impl<F: Send + 'static> Pollable for Writer<F> {
    async fn ready(&mut self) {}
}

impl<F: FnMut(usize) -> Vec<u8> + Send + 'static> InputStream for Reader<F> {
    fn read(&mut self, size: usize) -> StreamResult<Bytes> {
        if size == 0 {
            return Ok(Bytes::new());
        }
        Some(Bytes::from(self.0(size.min(CHUNK_BYTES)))).filter(|bytes| !bytes.is_empty()).ok_or(StreamError::Closed)
    }
}

impl<F: FnMut(&[u8]) -> StreamResult<()> + Send + 'static> OutputStream for Writer<F> {
    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        self.0(&bytes)
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }

    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(CHUNK_BYTES)
    }
}

pub fn file_reader(file: Arc<File>, mut offset: u64) -> DynInputStream {
    Box::new(Reader(move |size| {
        let bytes = file.read(offset, size as u64);
        offset += bytes.len() as u64;
        bytes
    }))
}

/// With no offset, appends.
pub fn file_writer(file: Arc<File>, mut offset: Option<u64>) -> DynOutputStream {
    Box::new(Writer(move |bytes: &[u8]| {
        let written = file.write(offset.unwrap_or_else(|| file.size()), bytes);
        written.map_err(|code| StreamError::LastOperationFailed(code.into()))?;
        offset = offset.map(|offset| offset + bytes.len() as u64);
        Ok(())
    }))
}

fn standard_output<W: Write + 'static>(usage: Arc<Usage>, streams: Streams, open: fn() -> W) -> DynOutputStream {
    Box::new(Writer(move |bytes: &[u8]| {
        // A trap, because Python could catch an error and print on.
        let trap = |halt: Halt| StreamError::Trap(halt.into());
        usage.count_output(bytes.len()).map_err(trap)?;
        if streams == Streams::Inherited {
            let mut stream = open();
            stream.write_all(bytes).and_then(|()| stream.flush()).map_err(|_| trap(Halt::Cancelled))?;
        }
        Ok(())
    }))
}

impl stdin::Host for Guest {
    fn get_stdin(&mut self) -> wasmtime::Result<Resource<DynInputStream>> {
        let (usage, streams) = (self.usage.clone(), self.streams);
        let reader = Reader(move |size| {
            if streams == Streams::Closed {
                return Vec::new();
            }
            let mut bytes = vec![0; size];
            let read = io::stdin().read(&mut bytes).unwrap_or(0);
            bytes.truncate(read);
            usage.restart_clock();
            if cfg!(windows) {
                // A Windows console ends each line with CRLF, and Python on Windows would hide that.
                let next = bytes.iter().skip(1).map(Some).chain([None]);
                bytes = bytes.iter().zip(next).filter(|pair| *pair != (&b'\r', Some(&b'\n'))).map(|it| *it.0).collect();
            }
            bytes
        });
        Ok(self.table.push(Box::new(reader) as DynInputStream)?)
    }
}

impl stdout::Host for Guest {
    fn get_stdout(&mut self) -> wasmtime::Result<Resource<DynOutputStream>> {
        Ok(self.table.push(standard_output(self.usage.clone(), self.streams, io::stdout))?)
    }
}

impl stderr::Host for Guest {
    fn get_stderr(&mut self) -> wasmtime::Result<Resource<DynOutputStream>> {
        Ok(self.table.push(standard_output(self.usage.clone(), self.streams, io::stderr))?)
    }
}
