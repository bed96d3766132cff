//! `move a,b -> a-k,b-k for k in SET`, and the names that it binds.

use super::Parser;
use super::expr::is_reserved;
use crate::rules::lexer::Token;
use crate::rules::syntax::{MAX_NAMES, Replacement};
use crate::{Error, example, phrase};

impl Parser<'_> {
    /// Reads what follows `move`. An error that has no hint of its own gets an example.
    pub(super) fn replacement(&mut self) -> Result<Replacement, Error> {
        let usual = example("move a,b -> a-k,b-k for k in 1..min(a,b)");
        self.bare_replacement().map_err(|error| error.or_hint(usual))
    }

    fn bare_replacement(&mut self) -> Result<Replacement, Error> {
        let mut names = Vec::new();
        self.new_name(&mut names)?;
        while self.eat_mark(',') {
            self.new_name(&mut names)?;
        }
        let arity = names.len();
        self.expect(&Token::Arrow, phrase!("expected-text", text = "->"))?;

        // The results use the loop variables, which are only introduced after them.
        self.bound.clone_from(&names);
        self.bind_loop_names();
        self.declare(self.bound.clone(), arity);
        let mut results = vec![self.expression()?];
        while !self.starts_clause(1) && self.eat_mark(',') {
            results.push(self.expression()?);
        }

        let mut loops = Vec::new();
        while self.eat_term("for") {
            self.declare(names.clone(), arity);
            self.new_name(&mut names)?;
            // `for k from 1 to a`
            if self.term_at(0, "from").is_none() {
                self.expect_term("in")?;
            }
            loops.push(self.set(None)?);
        }
        if names != self.bound {
            return Err(self.unexpected(phrase!("expected-text", text = "for")));
        }
        Ok(Replacement { names, results, loops })
    }

    /// Looks ahead, and binds the name after each `for` up to the end of the clause or the next
    /// `move`.
    fn bind_loop_names(&mut self) {
        for ahead in 0.. {
            if matches!(self.peek_at(ahead), Token::Break | Token::End | Token::Arrow) {
                return;
            }
            if let Some(length) = self.term_at(ahead, "for")
                && let Token::Word(name) = self.peek_at(ahead + length)
                && !is_reserved(name)
                && self.bound.len() <= MAX_NAMES
            {
                self.bound.push(name.clone());
            }
        }
    }

    /// Reads a name that is not in use yet, and appends it to `names`.
    fn new_name(&mut self, names: &mut Vec<String>) -> Result<(), Error> {
        let Some(name) = self.word().map(str::to_owned) else {
            return Err(self.unexpected(phrase!("expected-name")));
        };
        if is_reserved(&name) || names.contains(&name) || self.let_at(0).is_some() {
            return Err(Error::new(phrase!("error-name-taken", found = name)).at(self.span()));
        }
        if names.len() == MAX_NAMES {
            let cause = phrase!("error-too-many-names", limit = MAX_NAMES);
            return Err(Error::new(cause).at(self.span()));
        }
        names.push(name);
        self.advance();
        Ok(())
    }
}
