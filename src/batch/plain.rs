//! The quick reader for the usual row.

use crate::Int;
use crate::rules::syntax::MAX_HEAPS;

/// Reads short numbers with no leading zero, and one separator between them, the same each time.
/// Gives that separator, or a space for one number. Any other row is `None`, and spoils `heaps`.
#[inline]
pub(super) fn parse_plain(row: &[u8], heaps: &mut Vec<Int>) -> Option<u8> {
    let mut at = 0;
    let mut separator = None;
    loop {
        let start = at;
        let mut value = 0i64;
        while let Some(eight) = row.get(at..at + 8).and_then(eight_digits) {
            value = value.checked_mul(100_000_000)?.checked_add(eight)?;
            at += 8;
        }
        while let Some(digit @ b'0'..=b'9') = row.get(at) {
            value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
            at += 1;
        }
        if at == start || row[start] == b'0' && at > start + 1 || heaps.len() == MAX_HEAPS {
            return None;
        }
        heaps.push(Int::small(value));
        match row.get(at) {
            None => return Some(separator.unwrap_or(b' ')),
            Some(&next @ (b' ' | b',' | b';' | b'\t'))
                if *separator.get_or_insert(next) == next =>
            {
                at += 1
            }
            Some(_) => return None,
        }
    }
}

/// Converts eight ASCII digits at once, by pairs, fours and then all.
#[inline]
fn eight_digits(bytes: &[u8]) -> Option<i64> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(bytes.try_into().ok()?) ^ (EACH * 0x30);
    if (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xF0) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours & 0xFFFF) * 10_000 + (fours >> 32)) as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_takes_exactly_the_plain_rows() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut read_quickly = 0;
        for _ in 0..20_000 {
            let alphabet = b"01234567891234567891234567890123456789 ,;\t:/";
            let row: String = (0..random.usize(1..30))
                .map(|_| alphabet[random.usize(..alphabet.len())] as char)
                .collect();
            let separator = row.chars().find(|&c| " ,;\t".contains(c)).unwrap_or(' ');
            let number = |cell: &str| cell.parse().ok().filter(|n: &i64| n.to_string() == cell);
            let expected: Option<Vec<Int>> =
                row.split(separator).map(|cell| number(cell).map(Int::small)).collect();
            let mut heaps = Vec::new();
            let found = parse_plain(row.as_bytes(), &mut heaps).map(|mark| (mark as char, heaps));
            read_quickly += usize::from(found.is_some());
            assert_eq!(found, expected.map(|heaps| (separator, heaps)), "{row:?}");
        }
        assert!(read_quickly > 1000);
    }
}
