//! A run as a file. Numbers are little-endian, and take 8 bytes unless the table says otherwise.
//!
//! | Part | Content |
//! |---|---|
//! | Head | [`MAGIC`]; the version, in 4 bytes; the length of the game's name, in 4, and the name |
//! | Version 1 | The stored values from heap 0, as a block |
//! | Version 2 | A window's [`Trail`]: the mask's bits; its phase + 1, or 0; the gap; the front as a block; the number of marks; and each of those, the present one last |
//! | End | The CRC-32 of all that comes before, in 4 bytes |
//!
//! A block is the number of values, the bits in each (1 byte), and the values, lowest bit first. A
//! mark is its depth, its digest's length, max, max_at and two sums, and its window as a block.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use super::OctalRun;
use super::checksum::Digest;
use super::window::{Mark, Trail};
use crate::rules::Kind;
use crate::solve::methods::octal::{Front, LARGEST_VALUE, Mask};
use crate::{Budget, Limit, Rules};

const MAGIC: &[u8; 16] = b"laststone grundy";
/// The version for a run that stores all its values.
const STORED: u32 = 1;
/// The version for a run that has gone on with a window.
const WINDOW: u32 = 2;
/// Values are packed this many at a time: a multiple of 8, so that each batch fills whole bytes.
const BATCH: usize = 1 << 16;

/// Why a file cannot be resumed.
#[derive(Debug)]
pub(crate) enum Fault {
    NoCheckpoint,
    Version(u32),
    Damaged,
    OtherGame(String),
    Io(io::Error),
    Limit(Limit),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        if error.kind() == io::ErrorKind::UnexpectedEof { Fault::Damaged } else { Fault::Io(error) }
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Fault {
        Fault::Limit(limit)
    }
}

/// The game's name in a checkpoint, which is the same however its rules are typed.
pub(crate) fn name(rules: &Rules) -> String {
    match &rules.meaning().kind {
        Kind::Octal(code) => code.to_string(),
        Kind::UnequalSplits => "grundy".to_owned(),
        _ => rules.to_string(),
    }
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    crc: crc32fast::Hasher,
}

impl Writer<'_> {
    fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.crc.update(bytes);
        self.out.write_all(bytes)
    }

    fn numbers(&mut self, numbers: &[usize]) -> io::Result<()> {
        for &number in numbers {
            self.bytes(&(number as u64).to_le_bytes())?;
        }
        Ok(())
    }

    /// Writes the values `at(0)` to `at(length - 1)`, each in as many bits as the largest needs.
    fn block(&mut self, length: usize, at: impl Fn(usize) -> u32) -> io::Result<()> {
        let bits = (0..length).fold(1, |all, index| all | at(index)).ilog2() + 1;
        self.numbers(&[length])?;
        self.bytes(&[bits as u8])?;
        for start in (0..length).step_by(BATCH) {
            let batch = start..length.min(start + BATCH);
            self.bytes(&pack(batch.map(&at), bits))?;
        }
        Ok(())
    }

    fn trail(&mut self, trail: &Trail) -> io::Result<()> {
        let Trail { front: Front { mask, values, .. }, marks, gap, now } = trail;
        self.numbers(&[mask.bits as usize, mask.phase.map_or(0, |phase| phase + 1), *gap])?;
        self.block(values.len(), |heap| values[heap].into())?;
        self.numbers(&[marks.len() + 1])?;
        for Mark { depth, back, digest, .. } in marks.iter().chain([now]) {
            let Digest { length, max, max_at, sums: [a, b] } = *digest;
            self.numbers(&[*depth, length, max as usize, max_at, a.into(), b.into()])?;
            self.block(back.len(), |index| back[index].into())?;
        }
        Ok(())
    }
}

pub(crate) fn write(name: &str, run: &OctalRun, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer { out, crc: crc32fast::Hasher::new() };
    let version = if run.window.is_some() { WINDOW } else { STORED };
    let name_length = name.len() as u32;
    writer.bytes(
        &[MAGIC, &version.to_le_bytes()[..], &name_length.to_le_bytes(), name.as_bytes()].concat(),
    )?;
    match &run.window {
        Some(window) => writer.trail(&window.trail)?,
        None => writer.block(run.len(), |heap| run.stored.at(heap))?,
    }
    writer.out.write_all(&writer.crc.finalize().to_le_bytes())
}

fn pack(values: impl Iterator<Item = u32>, bits: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut pending = 0;
    let mut filled = 0;
    for value in values {
        pending |= u64::from(value) << filled;
        filled += bits;
        if filled >= 32 {
            bytes.extend((pending as u32).to_le_bytes());
            pending >>= 32;
            filled -= 32;
        }
    }
    bytes.extend(&pending.to_le_bytes()[..filled.div_ceil(8) as usize]);
    bytes
}

fn unpack(bytes: &[u8], bits: usize, count: usize) -> Vec<u32> {
    let padded = [bytes, &[0; 8]].concat();
    let word = |bit: usize| padded[bit / 8..].first_chunk().map_or(0, |&w| u64::from_le_bytes(w));
    (0..count).map(|i| (word(i * bits) >> (i * bits % 8) & ((1 << bits) - 1)) as u32).collect()
}

fn read_array<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn read_up_to(file: &mut impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that has been read through once, and found whole and of the right game.
pub(crate) struct Checkpoint<R> {
    /// The body of the file: what follows the game's name, up to the CRC.
    file: io::Take<BufReader<R>>,
    version: u32,
}

impl<R: Read + Seek> Checkpoint<R> {
    pub fn open(file: R, name: &str) -> Result<Checkpoint<R>, Fault> {
        let mut file = BufReader::new(file);
        if read_up_to(&mut file, MAGIC.len())? != MAGIC {
            return Err(Fault::NoCheckpoint);
        }
        let version = u32::from_le_bytes(read_array(&mut file)?);
        if !matches!(version, STORED | WINDOW) {
            return Err(Fault::Version(version));
        }
        let body = file.stream_position()?;
        let end = verify(&mut file)?;
        file.seek(SeekFrom::Start(body))?;
        let mut file = file.take(end.saturating_sub(body));
        let name_length = u32::from_le_bytes(read_array(&mut file)?);
        let found = read_up_to(&mut file, name_length as usize)?;
        if found != name.as_bytes() {
            return Err(Fault::OtherGame(String::from_utf8_lossy(&found).into_owned()));
        }
        Ok(Checkpoint { file, version })
    }

    /// Gives a new run what it needs to go on to `goal` values. Returns how many values the saved
    /// run had seen.
    pub fn restore(
        mut self,
        run: &mut OctalRun,
        goal: usize,
        budget: &Budget,
    ) -> Result<usize, Fault> {
        if self.version == WINDOW {
            let trail = self.trail(run, budget)?;
            let seen = trail.now.heap;
            // Before the first mark there is nothing to go on from.
            if goal >= trail.marks[0].heap {
                run.follow(trail, budget)?;
            }
            return Ok(seen);
        }
        let (length, bits) = self.block_head()?;
        if length == 0 || (length as u64 * bits as u64).div_ceil(8) != self.file.limit() {
            return Err(Fault::Damaged);
        }
        // The last value is left to be computed, so that the run looks for a period as an unbroken
        // one would.
        let restored = length.min(goal) - 1;
        // A new run has the value of heap 0 already.
        let mut skipped = 1;
        self.values(restored, bits, |values| {
            run.stored.restore(&values[skipped..])?;
            skipped = 0;
            Ok(())
        })?;
        Ok(length)
    }

    fn number<T: TryFrom<u64>>(&mut self) -> Result<T, Fault> {
        u64::from_le_bytes(read_array(&mut self.file)?).try_into().map_err(|_| Fault::Damaged)
    }

    /// The number of values and the bits in each, if the file has room for them.
    fn block_head(&mut self) -> Result<(usize, usize), Fault> {
        let length = self.number::<usize>()?;
        let [bits] = read_array(&mut self.file)?;
        let size = (length as u64).checked_mul(bits.into()).map(|all| all.div_ceil(8));
        let fits = size.is_some_and(|size| size <= self.file.limit()) && (1..=32).contains(&bits);
        if fits { Ok((length, bits.into())) } else { Err(Fault::Damaged) }
    }

    /// Reads `length` values of `bits` bits each, and visits them a batch at a time.
    fn values(
        &mut self,
        length: usize,
        bits: usize,
        mut visit: impl FnMut(Vec<u32>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for start in (0..length).step_by(BATCH) {
            let count = BATCH.min(length - start);
            let mut bytes = vec![0; (count * bits).div_ceil(8)];
            self.file.read_exact(&mut bytes)?;
            visit(unpack(&bytes, bits, count))?;
        }
        Ok(())
    }

    /// Reads a whole block of a trail. `held` adds up the memory of the blocks so far, which must
    /// fit the budget.
    fn block(&mut self, held: &mut usize, budget: &Budget) -> Result<Vec<u16>, Fault> {
        let (length, bits) = self.block_head()?;
        let mut all = Vec::new();
        *held = held.saturating_add(length.saturating_mul(2)).saturating_add(size_of::<Mark>());
        budget.reserve(*held)?;
        self.values(length, bits, |values| {
            if values.iter().any(|&value| value > LARGEST_VALUE) {
                return Err(Fault::Damaged);
            }
            all.extend(values.iter().map(|&value| value as u16));
            Ok(())
        })?;
        Ok(all)
    }

    fn trail(&mut self, run: &OctalRun, budget: &Budget) -> Result<Trail, Fault> {
        let mask = Mask { bits: self.number()?, phase: self.number::<usize>()?.checked_sub(1) };
        let gap = self.number()?;
        let mut held = 0;
        let front =
            Front { game: run.stored.game().clone(), mask, values: self.block(&mut held, budget)? };
        let mut marks = Vec::new();
        for _ in 0..self.number::<u64>()? {
            let depth = self.number()?;
            let length = self.number()?;
            let max = self.number()?;
            let max_at = self.number()?;
            let digest = Digest { length, max, max_at, sums: [self.number()?, self.number()?] };
            marks.push(Mark::new(depth, self.block(&mut held, budget)?, digest));
        }
        let now = marks.pop().ok_or(Fault::Damaged)?;
        let trail = Trail { front, marks, gap, now };
        if !trail.is_sound() || self.file.limit() > 0 {
            return Err(Fault::Damaged);
        }
        Ok(trail)
    }
}

/// Checks the file against its closing CRC, and returns the offset of the CRC.
fn verify(file: &mut (impl Read + Seek)) -> Result<u64, Fault> {
    let end = file.seek(SeekFrom::End(-4))?;
    let expected = u32::from_le_bytes(read_array(file)?);
    file.rewind()?;
    let mut crc = crc32fast::Hasher::new();
    let mut covered = file.take(end);
    loop {
        let bytes = read_up_to(&mut covered, BATCH)?;
        if bytes.is_empty() {
            break;
        }
        crc.update(&bytes);
    }
    if crc.finalize() == expected { Ok(end) } else { Err(Fault::Damaged) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_every_width_survive_packing() {
        let mut random = fastrand::Rng::with_seed(1);
        for bits in 1..=32 {
            let values: Vec<u32> = (0..37).map(|_| random.u32(..) >> (32 - bits)).collect();
            let bytes = pack(values.iter().copied(), bits);
            assert_eq!(bytes.len(), (37 * bits as usize).div_ceil(8));
            assert_eq!(unpack(&bytes, bits as usize, 37), values);
        }
    }
}
