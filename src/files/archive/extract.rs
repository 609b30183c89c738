//! Shares the unpacking of members among threads.

use std::fs::File;

use super::chunk::Decoder;
use super::fault::{Fault, Outcome};
use super::source::{Sink, Window};
use super::{Archive, Layout, Member, Packing, seven_zip, zip};
use crate::error::{Error, Result};
use crate::threads;

/// Pours a member's bytes into a sink. It can be called once.
pub type Content<'a> = dyn FnMut(&mut Sink) -> Result<()> + 'a;

/// Members that lie within this many bytes are read with one system call, by one thread.
const RUN_BYTES: u64 = 64 << 10;
const RUN_MEMBERS: usize = 32;
/// A guess at the headers before a member's data.
const OVERHEAD_BYTES: u64 = 256;

/// A member that was asked for, and the place for its result.
struct Request<'a, T> {
    index: usize,
    member: &'a Member,
    result: &'a mut Option<Result<T>>,
}

impl Member {
    fn block(&self) -> Option<usize> {
        if let Packing::Block(block) = self.packing { Some(block) } else { None }
    }
}

impl Archive {
    /// Calls `receive` with the index and the content of each wanted member, and returns the results in that order.
    pub(super) fn extract<T: Send>(
        &self,
        wanted: &[usize],
        limit: u64,
        receive: impl Fn(usize, &mut Content) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        if wanted.is_empty() {
            return Vec::new();
        }
        let file = match self.reopen() {
            Ok(file) => file,
            Err(error) => return wanted.iter().map(|_| Err(duplicate(&error))).collect(),
        };
        let mut results: Vec<Option<Result<T>>> = wanted.iter().map(|_| None).collect();
        let mut requests = Vec::with_capacity(wanted.len());
        for (&index, result) in wanted.iter().zip(&mut results) {
            let member = &self.members[index];
            if member.size <= limit {
                requests.push(Request { index, member, result });
            } else {
                let reason = format!("it unpacks to {} bytes, and the limit is {limit}", member.size);
                *result = Some(Err(self.blame(member, Fault::Damaged(reason))));
            }
        }
        requests.sort_by_key(|request| (request.member.block(), request.member.position));
        threads::map(split_into_runs(&mut requests), 1, |run| match (&self.layout, run[0].member.block()) {
            (Layout::SevenZip(archive), Some(block)) => self.extract_block(&file, archive, block, run, &receive),
            _ => self.extract_neighbours(&file, run, &receive),
        });
        results.into_iter().map(|result| result.expect("each request is in a run")).collect()
    }

    fn extract_neighbours<T>(
        &self,
        file: &File,
        run: &mut [Request<T>],
        receive: impl Fn(usize, &mut Content) -> Result<T>,
    ) {
        let last = run[run.len() - 1].member;
        let end = last.position.saturating_add(last.size + OVERHEAD_BYTES);
        let window = &mut Window::new(file, self.stamp.length).expecting(end);
        let mut decoder = match self.layout {
            Layout::Hpi1 { cipher, .. } => Decoder::new(cipher),
            _ => Decoder::default(),
        };
        for Request { index, member, result } in run {
            let mut pour = |sink: &mut Sink| -> Outcome<()> {
                match member.packing {
                    Packing::Zip(packing) => zip::read(window, member, packing, sink),
                    _ if member.size == 0 => Ok(()),
                    Packing::Stored => decoder.stored(window, member.position, member.size, sink),
                    Packing::ChunkTable => decoder.chunk_table(window, member.position, member.size, sink),
                    Packing::ChunkRow => decoder.chunk_row(window, member.position, member.size, sink),
                    Packing::Block(_) => unreachable!("a block is a run of its own"),
                }
            };
            **result = Some(receive(*index, &mut |sink| pour(sink).map_err(|fault| self.blame(member, fault))));
        }
    }

    fn extract_block<T>(
        &self,
        file: &File,
        archive: &sevenz_rust2::Archive,
        block: usize,
        run: &mut [Request<T>],
        receive: impl Fn(usize, &mut Content) -> Result<T>,
    ) {
        let mut waiting = run.iter_mut().peekable();
        let mut failure = None;
        let scanned = seven_zip::scan_block(file, archive, block, |position, content| {
            if let Some(Request { index, member, result }) = waiting.next_if(|next| next.member.position == position) {
                let outcome = receive(*index, &mut |sink| {
                    seven_zip::read(content, member.size, sink).map_err(|fault| self.blame(member, fault))
                });
                // All that follows depends on these bytes, so it fails for the same reason.
                failure = outcome.as_ref().err().map(duplicate);
                **result = Some(outcome);
            }
            failure.is_none() && waiting.peek().is_some()
        });
        for Request { member, result, .. } in waiting {
            let fault = || scanned.as_ref().err().map_or_else(Fault::cut_short, Fault::from);
            **result = Some(Err(failure.as_ref().map_or_else(|| self.blame(member, fault()), duplicate)));
        }
    }

    fn blame(&self, member: &Member, fault: Fault) -> Error {
        fault.into_error(&self.shown, Some(&member.name))
    }
}

/// Cuts sorted requests into the parts that one thread reads in one pass.
fn split_into_runs<'a, 'b, T>(mut rest: &'a mut [Request<'b, T>]) -> Vec<&'a mut [Request<'b, T>]> {
    let mut runs = Vec::new();
    while let Some(first) = rest.first().map(|request| request.member) {
        let (mut count, mut bytes) = (1, first.size);
        while let Some(next) = rest.get(count).map(|request| request.member) {
            bytes = bytes.saturating_add(next.size);
            let joins = next.block() == first.block()
                && match first.block() {
                    // A member that is wanted twice needs a second pass.
                    Some(_) => next.position != rest[count - 1].member.position,
                    None => count < RUN_MEMBERS && bytes.max(next.position - first.position) <= RUN_BYTES,
                };
            if !joins {
                break;
            }
            count += 1;
        }
        let (run, later) = rest.split_at_mut(count);
        runs.push(run);
        rest = later;
    }
    runs
}

/// For one failure that strikes many members.
fn duplicate(error: &Error) -> Error {
    if let Error::Io { path, source } = error
        && let Some(code) = source.raw_os_error()
    {
        return Error::at(path)(std::io::Error::from_raw_os_error(code));
    }
    Error::Refused(error.to_string())
}
