//! A quotient by generators and relations.

use rustc_hash::FxHashSet;

use super::quotient::{Element, Quotient};

/// If there are at most this many relations, those that follow from the others are dropped.
const MOST_PRUNED: usize = 200;
/// The search for a derivation of one relation visits at most this many words.
const MOST_REWRITES: usize = 64;

/// A product of generators, by their numbers, rising.
pub(crate) type Word = Vec<usize>;

pub(crate) struct Presentation {
    /// For each generator, the least heap that maps to it.
    pub generators: Vec<usize>,
    /// Pairs of equal words, which define the monoid. The first of a pair is the later in shortlex
    /// order: by length, and then by letters.
    pub relations: Vec<[Word; 2]>,
    /// Each element's first word in shortlex order.
    pub words: Vec<Word>,
    /// The elements of the P-portion, in the order of their words.
    pub losing: Vec<Element>,
}

/// Every element times the image of `heap`.
fn row(quotient: &Quotient, heap: usize) -> &[Element] {
    &quotient.rows[&quotient.images[heap]]
}

/// For each element, whether it is the image of a sum of `heaps`.
fn submonoid(quotient: &Quotient, heaps: &[usize]) -> Vec<bool> {
    let rows: Vec<_> = heaps.iter().map(|&heap| row(quotient, heap)).collect();
    let mut reached = vec![false; quotient.order()];
    let mut stack = vec![0];
    while let Some(x) = stack.pop() {
        if !std::mem::replace(&mut reached[x], true) {
            stack.extend(rows.iter().map(|row| row[x] as usize));
        }
    }
    reached
}

/// Heaps that generate the quotient, none of them a product of the others.
fn generators(quotient: &Quotient) -> Vec<usize> {
    let mut heaps = Vec::new();
    let mut reached = submonoid(quotient, &[]);
    for (heap, &image) in quotient.images.iter().enumerate() {
        if !reached[image as usize] {
            heaps.push(heap);
            reached = submonoid(quotient, &heaps);
        }
    }
    for at in (0..heaps.len()).rev() {
        let others = without(&heaps, at);
        if submonoid(quotient, &others)[quotient.images[heaps[at]] as usize] {
            heaps = others;
        }
    }
    heaps
}

fn without(items: &[usize], at: usize) -> Vec<usize> {
    [&items[..at], &items[at + 1..]].concat()
}

/// `word` with the factor `from` replaced by `to`, if it has that factor.
fn rewrite(word: &Word, from: &Word, to: &Word) -> Option<Word> {
    let mut letters = word.iter();
    if !from.iter().all(|wanted| letters.any(|letter| letter == wanted)) {
        return None;
    }
    let mut rest = word.clone();
    for letter in from {
        rest.remove(rest.binary_search(letter).ok()?);
    }
    rest.extend(to);
    rest.sort_unstable();
    Some(rest)
}

/// Whether a short search derives the relation from `others`.
fn follows([start, goal]: &[Word; 2], others: &[[Word; 2]]) -> bool {
    let mut words = vec![start.clone()];
    for at in 0..MOST_REWRITES {
        let Some(word) = words.get(at).cloned() else { break };
        let steps = others.iter().flat_map(|[a, b]| [rewrite(&word, a, b), rewrite(&word, b, a)]);
        for next in steps.flatten() {
            if next == *goal {
                return true;
            }
            if words.len() < MOST_REWRITES && !words.contains(&next) {
                words.push(next);
            }
        }
    }
    false
}

impl Presentation {
    /// Walks the words in shortlex order. A word that names no new element, though each of its
    /// proper factors did, gives a relation. Together these relations rewrite any word to the first
    /// word of its element.
    pub fn of(quotient: &Quotient) -> Presentation {
        let generators = generators(quotient);
        let mut words = vec![Word::new(); quotient.order()];
        let mut first_words = FxHashSet::from_iter([Word::new()]);
        let mut relations = Vec::new();
        let mut elements = vec![0];
        let mut done = 0;
        while let Some(&x) = elements.get(done) {
            done += 1;
            let stem = words[x as usize].clone();
            // The letters of a word rise.
            let least_letter = stem.last().copied().unwrap_or(0);
            for (letter, &heap) in generators.iter().enumerate().skip(least_letter) {
                let word = [&stem[..], &[letter]].concat();
                let product = row(quotient, heap)[x as usize];
                let first = &mut words[product as usize];
                if product != 0 && first.is_empty() {
                    first.clone_from(&word);
                    first_words.insert(word);
                    elements.push(product);
                } else if (0..stem.len()).all(|at| first_words.contains(&without(&word, at))) {
                    relations.push([word, first.clone()]);
                }
            }
        }
        if relations.len() <= MOST_PRUNED {
            for at in (0..relations.len()).rev() {
                let relation = relations.remove(at);
                if !follows(&relation, &relations) {
                    relations.insert(at, relation);
                }
            }
        }
        // The literature lists relations by their last generator.
        relations.sort_by_key(|[word, _]| word.iter().rev().copied().collect::<Word>());
        elements.retain(|&x| quotient.losing[x as usize]);
        Presentation { generators, relations, words, losing: elements }
    }
}

/// `ab^2c`, or `1` for the empty word. After z come a', b' and so on.
pub(crate) fn spell(word: &[usize]) -> String {
    let power = |run: &[usize]| {
        let letter = char::from(b'a' + (run[0] % 26) as u8);
        let exponent = if run.len() > 1 { format!("^{}", run.len()) } else { String::new() };
        format!("{letter}{}{exponent}", "'".repeat(run[0] / 26))
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(|a, b| a == b).map(power).collect() }
}
