//! The bytes of a batch, a piece at a time.
//!
//! Only its end shows that a file is contest input, and by then its counts would have been answered
//! as positions. So the pieces are held back while the file may be of that shape. But a program that
//! talks to us waits for an answer before it sends more, so a pause in the input ends the wait.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use super::likeness::Likeness;
use crate::budget::BLINK;
use crate::{Budget, Phrase};

const PIECE: usize = 1 << 15;
/// In bytes. No contest has a larger input, and an endless stream must get answers.
const MOST_HELD: usize = 64 << 20;

type Input = Box<dyn Read + Send>;

enum State {
    Ready(Input),
    /// Another thread has the input, and hands it back with the next piece.
    Lent(Receiver<(Input, io::Result<Vec<u8>>)>),
}

pub(crate) struct Source {
    state: State,
    /// It is no plain file, so a program at the other end may be waiting for answers.
    is_live: bool,
    likeness: Option<Likeness>,
    held: VecDeque<Vec<u8>>,
}

/// Fills `piece` with what has come. It is left empty at the end of the input.
fn read_piece(input: &mut Input, piece: &mut Vec<u8>) -> io::Result<()> {
    piece.resize(PIECE, 0);
    let length = input.read(piece)?;
    piece.truncate(length);
    Ok(())
}

/// Where the first line ends that may have a list such as `[1]*1e7`. The rows of a piece are in memory
/// together, and a piece could hold thousands of such rows.
fn end_of_repeat(piece: &[u8]) -> Option<usize> {
    let is_multiplied = |&at: &usize| {
        let next = piece[at + 1..].iter().find(|&&byte| byte != b' ');
        next.is_some_and(|&byte| byte == b'*' || !byte.is_ascii())
    };
    let repeat = memchr::memchr_iter(b']', piece).find(is_multiplied)?;
    Some(repeat + memchr::memchr2(b'\n', b'\r', &piece[repeat..])? + 1)
}

impl Source {
    pub fn new(input: Input, is_live: bool) -> Source {
        Source { state: State::Ready(input), is_live, likeness: None, held: VecDeque::new() }
    }

    /// Reads ahead until it is clear whether this is contest input, or until it can wait no longer.
    pub fn look_ahead(&mut self, likeness: Likeness, budget: &Budget) -> io::Result<()> {
        self.likeness = Some(likeness);
        let mut room = MOST_HELD.min(budget.free_memory() / 8);
        while let Some(likeness) = self.likeness.as_ref().filter(|likeness| likeness.is_open()) {
            if room < PIECE || budget.check().is_err() {
                break;
            }
            if self.is_live && likeness.has_seen_row() {
                self.lend()?;
            }
            let mut piece = Vec::new();
            match self.fetch(&mut piece) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => break,
                fetched => fetched?,
            }
            piece.shrink_to_fit();
            room -= piece.len();
            self.held.push_back(piece);
        }
        Ok(())
    }

    /// The shape of contest input that the file has, once its end has been seen.
    pub fn contest_shape(&self) -> Option<Phrase> {
        self.likeness.as_ref()?.shape()
    }

    /// Puts the next piece in `piece`. After an `Interrupted` error, the call may be repeated.
    pub fn next(&mut self, piece: &mut Vec<u8>) -> io::Result<()> {
        match self.held.pop_front() {
            Some(held) => *piece = held,
            None => self.fetch(piece)?,
        }
        if let Some(end) = end_of_repeat(piece).filter(|&end| end < piece.len()) {
            self.held.push_front(piece.split_off(end));
        }
        Ok(())
    }

    /// Has another thread make the next read, so that the wait for it can be given up.
    fn lend(&mut self) -> io::Result<()> {
        let (sender, receiver) = mpsc::channel();
        if let State::Ready(mut input) = std::mem::replace(&mut self.state, State::Lent(receiver)) {
            std::thread::Builder::new().spawn(move || {
                let mut piece = Vec::new();
                let read = read_piece(&mut input, &mut piece);
                _ = sender.send((input, read.map(|()| piece)));
            })?;
        }
        Ok(())
    }

    fn fetch(&mut self, piece: &mut Vec<u8>) -> io::Result<()> {
        match &mut self.state {
            State::Ready(input) => read_piece(input, piece)?,
            State::Lent(receiver) => {
                let (input, read) = receiver.recv_timeout(BLINK).map_err(|error| match error {
                    RecvTimeoutError::Timeout => io::ErrorKind::Interrupted,
                    RecvTimeoutError::Disconnected => io::ErrorKind::UnexpectedEof,
                })?;
                self.state = State::Ready(input);
                *piece = read?;
            }
        }
        if let Some(likeness) = &mut self.likeness {
            likeness.read(piece);
        }
        Ok(())
    }
}
