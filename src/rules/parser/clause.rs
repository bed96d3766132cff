//! Clauses: moves, named games, endings and switches.

use super::expr::is_reserved;
use super::{MAX_DEPTH, Parser};
use crate::error::closest;
use crate::rules::lexer::Token;
use crate::rules::named::NAMED_GAMES;
use crate::rules::syntax::{
    Arithmetic, EndRule, MoveKind, MoveRule, OctalCode, Op, Player, Replacement, Scope, Syntax,
    Verdict, Written,
};
use crate::{Error, did_you_mean, example, phrase};

const MISERE: [&str; 3] = ["misere", "misère", "mise\u{300}re"];
const CLAUSE_WORDS: [&str; 18] = [
    "take", "add", "multiply", "divide", "move", "moore", "last", "normal", "misere", "win",
    "lose", "draw", "opening", "first", "second", "no", "ordered", "misère",
];
/// Words that people reach for, and the language's word for each.
const SYNONYMS: [(&str, &str); 8] = [
    ("remove", "take"),
    ("subtract", "take"),
    ("weź", "take"),
    ("взять", "take"),
    ("split", "move n -> i,n-i for i in 1..n-1"),
    ("pass", "move n -> n"),
    ("double", "multiply 2"),
    ("halve", "divide 2"),
];

fn clause_words<'a>() -> impl Iterator<Item = &'a str> {
    CLAUSE_WORDS.into_iter().chain(NAMED_GAMES.map(|(name, _)| name))
}

impl Parser<'_> {
    pub(super) fn rules(&mut self) -> Result<Syntax, Error> {
        let mut syntax = Syntax::default();
        let mut misere = None;
        while self.peek() != &Token::End {
            if !self.eat(&Token::Break) {
                self.clause(&mut syntax, &mut misere)?;
                self.close_clause()?;
            }
        }
        if syntax.moves.is_empty() {
            let error = Error::new(phrase!("error-no-moves")).at(0..self.text.len());
            return Err(error.hint(example("take 1,2; last loses")));
        }
        syntax.misere = misere == Some(true);
        Ok(syntax)
    }

    /// Whether the token `ahead` is a word that only a clause can start with.
    pub(super) fn starts_clause(&self, ahead: usize) -> bool {
        matches!(self.peek_at(ahead), Token::Word(word)
            if clause_words().any(|known| known == word) && !self.locals.contains(word))
    }

    fn close_clause(&mut self) -> Result<(), Error> {
        let hint = match self.peek() {
            Token::Break | Token::End => return Ok(()),
            Token::Number(_) => phrase!("hint-commas"),
            _ => phrase!("hint-semicolon"),
        };
        Err(self.unexpected(phrase!("expected-clause-end")).hint(hint))
    }

    fn clause(&mut self, syntax: &mut Syntax, misere: &mut Option<bool>) -> Result<(), Error> {
        let first = self.next;
        self.declare(Vec::new(), 0);
        if let Some(last_loses) = self.ending()? {
            if misere.replace(last_loses) == Some(!last_loses) {
                let error = self.error_from(first, phrase!("error-two-endings"));
                return Err(error.hint(phrase!("hint-one-ending")));
            }
            // `misère nim` is how the game is known.
            if matches!(self.peek(), Token::Word(_) | Token::Decimal) && self.next == first + 1 {
                self.move_clause(syntax)?;
            }
        } else if let Some(verdict) = Verdict::ALL.into_iter().find(|v| self.eat_word(v.word())) {
            let hint = example(format!("{} if total >= 22", verdict.word()));
            self.expect_word("if").map_err(|error| error.hint(hint))?;
            syntax.ends.push(EndRule { verdict, condition: self.expression()? });
        } else if self.eat_word("no") {
            self.eat(&Token::Arithmetic(Arithmetic::Minus));
            if !self.eat_word("repeats") {
                self.expect_word("repeat")?;
            }
            match self.eat_word("own") {
                true => syntax.no_repeat_own = true,
                false => syntax.no_repeat = true,
            }
        } else if self.eat_word("ordered") {
            syntax.ordered = true;
        } else {
            self.move_clause(syntax)?;
        }
        Ok(())
    }

    /// Reads an ending, if one stands here: true for `last loses`.
    fn ending(&mut self) -> Result<Option<bool>, Error> {
        if self.eat_any(&MISERE) {
            return Ok(Some(true));
        }
        if self.eat_word("normal") {
            return Ok(Some(false));
        }
        if !self.eat_word("last") {
            return Ok(None);
        }
        self.eat_word("move");
        let hint = match self.word() {
            Some("wins" | "win" | "loses" | "lose") => {
                let loses = self.word().is_some_and(|word| word.starts_with('l'));
                self.advance();
                return Ok(Some(loses));
            }
            Some("stone") => phrase!("hint-last-stone"),
            word => match word.and_then(|word| closest(word, ["wins", "loses"])) {
                Some(known) => did_you_mean(format!("last {known}")),
                None => phrase!("hint-one-ending"),
            },
        };
        Err(self.unexpected(phrase!("expected-ending")).hint(hint))
    }

    fn scope(&mut self) -> Result<Scope, Error> {
        let mut scope = Scope::default();
        loop {
            let side = match self.word() {
                Some("opening") if !scope.opening => None,
                Some("first") if scope.side.is_none() => Some(Player::First),
                Some("second") if scope.side.is_none() => Some(Player::Second),
                _ => return Ok(scope),
            };
            self.advance();
            self.expect_mark(':')?;
            scope.opening |= side.is_none();
            scope.side = scope.side.or(side);
        }
    }

    fn move_clause(&mut self, syntax: &mut Syntax) -> Result<(), Error> {
        let scope = self.scope()?;
        if let Some((name, text)) = self.named_game() {
            let (game, _) = super::rules(text)?;
            syntax.ordered |= game.ordered;
            syntax.written.push(Written::Named(name, scope));
            syntax.moves.extend(game.moves.into_iter().map(|mut rule| {
                rule.scope = Scope { opening: rule.scope.opening || scope.opening, ..scope };
                rule
            }));
            return Ok(());
        }
        loop {
            let kind = self.move_kind()?;
            let takes_guard = matches!(kind, MoveKind::Short(..) | MoveKind::Replace(_));
            let guard = (takes_guard && self.eat_word("if")).then(|| self.expression());
            let rule = MoveRule { kind, guard: guard.transpose()?, scope };
            syntax.written.push(Written::Rule(rule.clone()));
            syntax.moves.push(rule);
            if self.short_form_at(1).is_none() || !self.eat_mark(',') {
                return Ok(());
            }
        }
    }

    /// Reads a game's name, also as `Dawson's Kayles` or `Fibonacci Nim`.
    fn named_game(&mut self) -> Option<(&'static str, &'static str)> {
        let start = self.next;
        let mut name = self.word()?.to_owned();
        self.advance();
        if ['\'', '’'].into_iter().any(|mark| self.eat_mark(mark)) {
            self.eat_word("s");
        }
        if name == "dawson" {
            self.eat(&Token::Arithmetic(Arithmetic::Minus));
            name = format!("dawson-{}", self.word().unwrap_or_default());
            self.advance();
        }
        self.eat_any(&["game", "nim"]);
        let game = NAMED_GAMES.into_iter().find(|&(known, _)| known == name);
        if game.is_none() {
            self.next = start;
        }
        game
    }

    pub(super) fn short_form_at(&self, ahead: usize) -> Option<Op> {
        match self.peek_at(ahead) {
            Token::Arithmetic(Arithmetic::Minus) => Some(Op::Take),
            Token::Arithmetic(Arithmetic::Plus) => Some(Op::Add),
            Token::Arithmetic(Arithmetic::Times) => Some(Op::Multiply),
            Token::Arithmetic(Arithmetic::Over) => Some(Op::Divide),
            _ => None,
        }
    }

    fn move_kind(&mut self) -> Result<MoveKind, Error> {
        if let Some(op) = self.short_form_at(0) {
            // `+1 *2` is meant as two moves, but would read as the one move `+(1*2)`.
            if matches!(self.peek_at(1), Token::Number(_)) && self.short_form_at(2).is_some() {
                let [number, sign] = [1, 2].map(|ahead| &self.tokens[self.next + ahead].span);
                if number.end < sign.start {
                    self.next += 2;
                    self.close_clause()?;
                }
            }
            self.advance();
            return self.short_clause(op);
        }
        if let Some(op) = Op::ALL.into_iter().find(|op| self.eat_word(op.word())) {
            self.eat_word("by");
            return self.short_clause(op);
        }
        if self.eat_word("move") {
            let text = "move a,b -> a-k,b-k for k in 1..min(a,b)";
            return self.replacement().map(MoveKind::Replace).map_err(|error| match error.0.hint {
                Some(_) => error,
                None => error.hint(example(text)),
            });
        }
        if self.eat_word("moore") {
            let most = match self.peek() {
                Token::Number(most) if *most >= 1 => Ok(most.to_i64().unwrap_or(i64::MAX)),
                _ => Err(self.unexpected(phrase!("expected-heap-count")).hint(example("moore 2"))),
            }?;
            self.advance();
            return Ok(MoveKind::Moore(most.unsigned_abs()));
        }
        match self.peek() {
            Token::Decimal | Token::Number(_) => self.octal().map(MoveKind::Octal),
            _ => Err(self.unknown_clause()),
        }
    }

    fn short_clause(&mut self, op: Op) -> Result<MoveKind, Error> {
        self.declare(vec!["n".into()], 1);
        let set = self.set(Some(op))?;
        self.eat_any(&["stone", "stones"]);
        self.locals.push("k".into());
        Ok(MoveKind::Short(op, set))
    }

    fn unknown_clause(&self) -> Error {
        let Some(word) = self.word().filter(|_| !self.starts_clause(0)) else {
            return self.unexpected(phrase!("expected-move")).hint(example("take 1,2"));
        };
        // `take1` is one word to the lexer.
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let synonym = SYNONYMS.into_iter().find(|&(typed, _)| typed == stem).map(|(_, fix)| fix);
        let hint = match synonym.or_else(|| closest(stem, clause_words())) {
            Some(known) => did_you_mean(format!("{known} {}", &word[stem.len()..]).trim_end()),
            None => phrase!("hint-clauses"),
        };
        let cause = phrase!("error-unknown-clause", found = &self.text[self.span()]);
        Error::new(cause).at(self.span()).hint(hint)
    }

    fn octal(&mut self) -> Result<OctalCode, Error> {
        let first = self.next;
        let has_comma = matches!(
            [self.peek(), self.peek_at(1), self.peek_at(2)],
            [Token::Number(_), Token::Mark(','), Token::Number(_)]
        );
        self.next += if has_comma { 3 } else { 1 };
        let found = self.text_from(first);
        let digits = found.split_once(['.', ',']).and_then(|(whole, places)| {
            let lead =
                ["", "0", "4"].contains(&whole).then_some(if whole == "4" { 4 } else { 0 })?;
            let places = places.chars().map(|digit| digit.to_digit(8).map(|digit| digit as u8));
            [Some(lead)].into_iter().chain(places).collect::<Option<Vec<u8>>>()
        });
        // More numbers after `4,5` show it to be a list, and no code with a decimal comma.
        let is_list = has_comma
            && matches!([self.peek(), self.peek_at(1)], [Token::Mark(','), Token::Number(_)]);
        let take = did_you_mean(self.meant_take(first));
        let Some(code) = digits.filter(|_| !is_list).map(OctalCode::new) else {
            let (cause, hint) = match found.contains('.') || found.starts_with('0') {
                true => (phrase!("error-octal", found = found), phrase!("hint-octal")),
                false => (phrase!("error-bare-amounts"), take),
            };
            return Err(self.error_from(first, cause).hint(hint));
        };
        if has_comma && found.starts_with('4') {
            let code = code.to_string();
            let warning = phrase!("warning-octal-comma", found = found, code = code, hint = take);
            self.warnings.push(warning);
        }
        Ok(code)
    }

    fn replacement(&mut self) -> Result<Replacement, Error> {
        let mut names = Vec::new();
        self.new_name(&mut names)?;
        while self.eat_mark(',') {
            self.new_name(&mut names)?;
        }
        let arity = names.len();
        self.expect(&Token::Arrow, phrase!("expected-text", text = "->"))?;

        // The results use the loop variables, which are only introduced after them.
        let ahead = self.tokens[self.next..].windows(2);
        let mut all_names = names.clone();
        for pair in ahead.take_while(|pair| pair[0].token != Token::Break) {
            if let (Token::Word(before), Token::Word(name)) = (&pair[0].token, &pair[1].token)
                && before == "for"
            {
                all_names.push(name.clone());
            }
        }
        self.declare(all_names, arity);
        let mut results = vec![self.expression()?];
        while !self.starts_clause(1) && self.eat_mark(',') {
            results.push(self.expression()?);
        }

        let mut loops = Vec::new();
        while self.eat_word("for") {
            self.declare(names.clone(), arity);
            self.new_name(&mut names)?;
            self.expect_word("in")?;
            loops.push(self.set(None)?);
        }
        self.declare(names.clone(), arity);
        Ok(Replacement { names, results, loops })
    }

    fn new_name(&mut self, names: &mut Vec<String>) -> Result<(), Error> {
        let Some(name) = self.word().map(str::to_owned) else {
            return Err(self.unexpected(phrase!("expected-name")));
        };
        let cause = if is_reserved(&name) || names.contains(&name) {
            phrase!("error-name-taken", found = name)
        } else if names.len() == MAX_DEPTH {
            phrase!("error-too-many-names", limit = MAX_DEPTH)
        } else {
            names.push(name);
            self.advance();
            return Ok(());
        };
        Err(Error::new(cause).at(self.span()))
    }
}
