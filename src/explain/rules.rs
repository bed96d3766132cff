//! Rules → sentences.

use super::Words;
use crate::Rules;

impl Words {
    /// The rules said back, for a start with `heap_count` heaps if that is known.
    pub(crate) fn rules(&self, rules: &Rules, _heap_count: Option<usize>) -> Vec<String> {
        vec![rules.to_string()]
    }
}
