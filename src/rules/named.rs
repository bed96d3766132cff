//! The named games: each is short for a rule text that a user could type.

/// Name and rules. `moore K` takes a number, so the parser reads it itself.
pub(crate) const NAMED_GAMES: [(&str, &str); 11] = [
    ("nim", "take any"),
    ("kayles", "0.77"),
    ("dawson-kayles", "0.07"),
    ("dawson-chess", "0.137"),
    ("officers", "0.6"),
    ("grundy", "move n -> i,n-i for i in 1..n-1 if i != n-i"),
    ("lasker", "take any; move n -> i,n-i for i in 1..n-1"),
    ("wythoff", "take any; move a,b -> a-k,b-k for k in 1..min(a,b)"),
    ("fibonacci", "opening: take 1..n-1; take 1..2*prev"),
    ("euclid", "move a,b -> a-k*b,b for k in 1..a/b"),
    ("staircase", "ordered; move a,b -> a+k,b-k for k in 1..b"),
];
