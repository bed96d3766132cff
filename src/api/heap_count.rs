//! `--heap-count`: a question about one range of sizes, and any number of heaps.

use super::{Answer, Request, Starts};
use crate::rules::heaps::parse_ranges;
use crate::rules::syntax::MAX_HEAPS;
use crate::rules::{Extent, HeapRange};
use crate::solve::pattern::many::ManyStarts;
use crate::{Error, Int, example, phrase};

/// The rules are said back, and tried for warnings, as for so many heaps if the counts allow.
const USUAL_HEAPS: usize = 3;

fn parse_counts(text: &str) -> Result<HeapRange, Error> {
    match parse_ranges(&[text]).as_deref() {
        // No start is without a heap, so `0..` is all the counts too.
        Ok([counts]) if counts.high > 0 && counts.low <= MAX_HEAPS as i64 => {
            Ok(HeapRange { low: counts.low.clone().max(Int::ONE), ..counts.clone() })
        }
        _ => Err(Error::bad_value("heap_count", text, "1..")),
    }
}

impl<Options> Request<Starts, Options> {
    /// The starts that the option `heap_count` makes of the one range, and the beginning of their answer.
    pub(super) fn begin_many(&self, heap_count: &str) -> Result<(ManyStarts, Answer<()>), Error> {
        let counts = parse_counts(heap_count)?;
        let [sizes] = self.start.ranges.as_slice() else {
            let error = Error::new(phrase!("error-heap-count-ranges", n = self.start.ranges.len()));
            return Err(error.hint(example("1..")).in_field("heaps"));
        };
        if self.start.sorted {
            return Err(Error::new(phrase!("error-heap-count-sorted")).in_field("sorted"));
        }
        let fewest = counts.low.to_usize().unwrap_or(MAX_HEAPS);
        self.rules.admit(fewest).map_err(|error| error.in_field("heap_count"))?;
        let usual =
            USUAL_HEAPS.clamp(fewest, counts.high.to_usize().unwrap_or(MAX_HEAPS).max(fewest));
        let answer =
            self.begin(Some(Extent::of(std::iter::repeat_n((&sizes.low, &sizes.high), usual))))?;
        Ok((
            ManyStarts { sizes: sizes.clone(), counts, context: self.start.context.clone() },
            answer,
        ))
    }
}
