//! A sequence's values as a file. Numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 16 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 4, and that many | the game's name |
//! | 8 | the number of values, from heap 0 |
//! | 1 | the bits in a value |
//! | | the values, packed, lowest bit first |
//! | 4 | the CRC-32 of all that comes before |

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use crate::rules::Kind;
use crate::solve::octal::Sequence;
use crate::{Limit, Rules};

const MAGIC: &[u8; 16] = b"laststone grundy";
const VERSION: u32 = 1;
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

/// The game's name in a checkpoint, which is the same however its rules are typed.
pub(crate) fn name(rules: &Rules) -> String {
    match &rules.meaning().kind {
        Kind::Octal(code) => code.to_string(),
        Kind::UnequalSplits => "grundy".to_owned(),
        _ => rules.to_string(),
    }
}

pub(crate) fn write(name: &str, sequence: &Sequence, out: &mut dyn Write) -> io::Result<()> {
    let length = sequence.len();
    let bits = (0..length).fold(1, |all, heap| all | sequence.at(heap)).ilog2() + 1;
    let mut crc = crc32fast::Hasher::new();
    let mut put = |bytes: &[u8]| {
        crc.update(bytes);
        out.write_all(bytes)
    };
    put(MAGIC)?;
    put(&VERSION.to_le_bytes())?;
    put(&(name.len() as u32).to_le_bytes())?;
    put(name.as_bytes())?;
    put(&(length as u64).to_le_bytes())?;
    put(&[bits as u8])?;
    for start in (0..length).step_by(BATCH) {
        put(&pack((start..length.min(start + BATCH)).map(|heap| sequence.at(heap)), bits))?;
    }
    out.write_all(&crc.finalize().to_le_bytes())
}

fn pack(values: impl Iterator<Item = u32>, bits: u32) -> Vec<u8> {
    let (mut bytes, mut pending, mut filled) = (Vec::new(), 0, 0);
    for value in values {
        (pending, filled) = (pending | u64::from(value) << filled, filled + bits);
        if filled >= 32 {
            bytes.extend((pending as u32).to_le_bytes());
            (pending, filled) = (pending >> 32, filled - 32);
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

fn array<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn up_to(file: &mut impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// A file that has been read through once, and found whole and of the right game.
pub(crate) struct Checkpoint<R> {
    /// Stands at the first value.
    file: BufReader<R>,
    pub length: usize,
    bits: usize,
}

impl<R: Read + Seek> Checkpoint<R> {
    pub fn open(file: R, name: &str) -> Result<Checkpoint<R>, Fault> {
        let mut file = BufReader::new(file);
        if up_to(&mut file, MAGIC.len())? != MAGIC {
            return Err(Fault::NoCheckpoint);
        }
        match u32::from_le_bytes(array(&mut file)?) {
            VERSION => {}
            other => return Err(Fault::Version(other)),
        }
        let body = file.stream_position()?;
        let end = verify(&mut file)?;
        file.seek(SeekFrom::Start(body))?;
        let name_length = u32::from_le_bytes(array(&mut file)?);
        let found = up_to(&mut file, name_length as usize)?;
        if found != name.as_bytes() {
            return Err(Fault::OtherGame(String::from_utf8_lossy(&found).into_owned()));
        }
        let (length, [bits]) = (u64::from_le_bytes(array(&mut file)?), array(&mut file)?);
        let size = length.checked_mul(bits.into()).map(|all| all.div_ceil(8));
        let fits = size.is_some() && size == end.checked_sub(file.stream_position()?);
        match usize::try_from(length) {
            Ok(length) if fits && length > 0 && (1..=32).contains(&bits) => {
                Ok(Checkpoint { file, length, bits: bits.into() })
            }
            _ => Err(Fault::Damaged),
        }
    }

    /// Gives a new sequence its values for a run to `goal` values. The last is left for the
    /// sequence to compute, so that it looks for a period just as an unbroken run would.
    pub fn restore(mut self, sequence: &mut Sequence, goal: usize) -> Result<(), Fault> {
        let length = self.length.min(goal) - 1;
        for start in (0..length).step_by(BATCH) {
            let count = BATCH.min(length - start);
            let mut bytes = vec![0; (count * self.bits).div_ceil(8)];
            self.file.read_exact(&mut bytes)?;
            let values = unpack(&bytes, self.bits, count);
            sequence.restore(&values[sequence.len() - start..]).map_err(Fault::Limit)?;
        }
        Ok(())
    }
}

/// Checks the file against its closing CRC, and gives the place of that.
fn verify(file: &mut (impl Read + Seek)) -> Result<u64, Fault> {
    let end = file.seek(SeekFrom::End(-4))?;
    let expected = u32::from_le_bytes(array(file)?);
    file.rewind()?;
    let (mut crc, mut covered) = (crc32fast::Hasher::new(), file.take(end));
    loop {
        match &up_to(&mut covered, BATCH)?[..] {
            [] => return if crc.finalize() == expected { Ok(end) } else { Err(Fault::Damaged) },
            bytes => crc.update(bytes),
        }
    }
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
