//! `laststone play`

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use crate::explain::say;
use crate::explain::solution::aligned;
use crate::json::moves::MoveAnswer;
use crate::json::play::{Event, MistakeAnswer};
use crate::phrase::{Phrase, phrase};
use crate::play::typed::{Command, Reader, Typed};
use crate::play::{Clock, Game, Narrator, Opponent, Review};
use crate::rules::Ending;
use crate::{Limit, Move};

const MOST_MOVES_LISTED: usize = 30;
/// Piped input with a longer line is not a list of moves.
const LONGEST_LINE: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum OpponentChoice {
    /// The computer, which wins fastest and loses slowest
    #[default]
    Perfect,
    /// The computer, which makes two moves in three at random
    Easy,
    /// A second person
    #[value(alias = "person", alias = "friend")]
    Human,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = r#"Type a move as the program prints it: "take 2 from 3" takes 2 stones from heap number 3.
"2 3" is short for it, and a bare amount will do where it can mean only one thing.
You can also type hint, undo, moves, help and quit. --timeout is for each move of the computer.

Examples:
  laststone play "take 1..3; last loses" 20
  laststone play nim 3 4 5 --second
  laststone play wythoff 12 17 --opponent easy --seed 1
  laststone play kayles 9 --opponent human --players Ann,Bob"#
)]
pub(super) struct Play {
    #[command(flatten)]
    game: GameArgs,
    /// Who plays against you
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    opponent: OpponentChoice,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Makes the easy opponent play the same way again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (solver, start) = self.game.position(console)?;
        super::watchdog::ignore_time();
        let person = if self.second { start.turn().other() } else { start.turn() };
        let brisk = Clock::brisk(solver.rules(), console.timeout());
        let clock = console.timeout.map_or(brisk, Clock::fixed);
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let opponent = match self.opponent {
            OpponentChoice::Perfect => Opponent::Perfect,
            OpponentChoice::Easy => Opponent::Easy,
            OpponentChoice::Human => Opponent::Human,
        };
        let mut session = Session {
            game: Game::new(solver, start, opponent, person, seed, clock),
            reader: Reader::new(&console.words),
            narrator: Narrator { words: console.words.clone(), has_names: console.has_players },
            editor: (is_interactive && !console.json).then(|| DefaultEditor::new().ok()).flatten(),
            has_shown_example: false,
            has_guessed: false,
            console,
        };
        session.run()
    }
}

struct Session<'a> {
    console: &'a mut Console,
    game: Game,
    reader: Reader,
    narrator: Narrator,
    /// `None` where input is read as plain lines.
    editor: Option<DefaultEditor>,
    has_shown_example: bool,
    has_guessed: bool,
}

/// Prints the event as JSON, or the lines for people.
fn report(console: &mut Console, event: &Event, lines: &[String]) -> io::Result<()> {
    if console.json { console.print_json(event) } else { print(console, lines) }
}

/// Prints lines for people. Those that are indented are laid out already, and are not wrapped.
fn print(console: &mut Console, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| match console.json {
        true => Ok(()),
        false if line.starts_with(' ') => writeln!(console.out, "{line}"),
        false => console.paragraph(line),
    })
}

impl Session<'_> {
    fn run(&mut self) -> Result<Status, Failure> {
        self.welcome()?;
        loop {
            self.show_board()?;
            match self.game.ending() {
                Ok(Some(ending)) => return self.finish(ending),
                Ok(None) => {}
                Err(limit) => return self.leave(Some(limit)),
            }
            if self.game.is_computers_turn() {
                match self.game.reply() {
                    Ok(Some((reply, is_guess))) => self.play(reply, is_guess)?,
                    stopped => return self.leave(stopped.err()),
                }
            } else if !self.persons_turn()? {
                return self.leave(None);
            }
        }
    }

    fn welcome(&mut self) -> io::Result<()> {
        let (game, position) = (&self.game, self.game.position());
        if !self.console.json {
            self.console.say_rules(game.rules(), Some(position.heaps().len()))?;
        }
        let event = Event::Start {
            rules: game.rules().to_string(),
            heaps: position.heaps(),
            turn: position.turn(),
            opponent: game.opponent(),
            computer: game.computer(),
        };
        report(self.console, &event, &self.narrator.welcome(game))?;
        self.console.warnings.clear();
        Ok(())
    }

    fn show_board(&mut self) -> io::Result<()> {
        let board = self.console.words.board(self.game.position().heaps());
        print(self.console, &[vec![String::new()], board, vec![String::new()]].concat())?;
        self.console.out.flush()
    }

    /// The next line, or `None` once the input has ended or Ctrl-C is pressed.
    fn read_line(&mut self) -> Result<Option<String>, Failure> {
        self.console.out.flush()?;
        let failed = |error: io::Error| Failure::reading(Path::new("-"), &error);
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            let mut input = io::stdin().lock().take(LONGEST_LINE);
            let length = input.read_until(b'\n', &mut line).map_err(failed)?;
            if input.limit() == 0 {
                return Err(crate::Error::new(phrase!("play-line-too-long")).into());
            }
            return Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()));
        };
        match editor.readline(&self.narrator.prompt(&self.game)) {
            Ok(line) => {
                _ = editor.add_history_entry(&line);
                Ok(Some(line))
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(ReadlineError::Io(error)) => Err(failed(error)),
            Err(_) => Ok(None),
        }
    }

    /// Asks until the position changes. Returns `false` if the person leaves instead.
    fn persons_turn(&mut self) -> Result<bool, Failure> {
        if !std::mem::replace(&mut self.has_shown_example, true) {
            let example = Vec::from_iter(self.console.words.how_to_move(&self.game));
            print(self.console, &example)?;
        }
        while let Some(line) = self.read_line()? {
            let line = line.trim();
            match self.reader.read(line) {
                Ok(Typed::Nothing) => {}
                Ok(Typed::Command(Command::Quit)) => break,
                Ok(Typed::Command(Command::Hint)) => self.hint(line)?,
                Ok(Typed::Command(Command::Moves)) => self.list_moves(line)?,
                Ok(Typed::Command(Command::Help)) => {
                    let lines = self.console.words.play_help(&self.game);
                    report(self.console, &Event::Help { message: lines.join("\n") }, &lines)?;
                }
                Ok(Typed::Command(Command::Undo)) => {
                    if self.undo()? {
                        return Ok(true);
                    }
                }
                Ok(Typed::Move(wish)) => match self.game.find(&wish, &self.console.words) {
                    Ok(chosen) => {
                        self.play(chosen, false)?;
                        return Ok(true);
                    }
                    Err(cause) => self.refuse(line, &cause, None)?,
                },
                Err(cause) => {
                    self.refuse(line, &cause, self.console.words.how_to_move(&self.game))?;
                }
            }
        }
        Ok(false)
    }

    fn refuse(&mut self, input: &str, cause: &Phrase, fix: Option<String>) -> io::Result<()> {
        let lines: Vec<String> = [self.console.words.say(cause)].into_iter().chain(fix).collect();
        report(self.console, &Event::Illegal { input, message: lines.join(" ") }, &lines)
    }

    fn play(&mut self, chosen: Move, guess: bool) -> io::Result<()> {
        let (game, from) = (&self.game, self.game.position());
        let mut lines = vec![self.narrator.moved(game, &chosen)];
        if guess && !std::mem::replace(&mut self.has_guessed, true) {
            lines.push(say!(self.console.words, "play-guess"));
        }
        let played = MoveAnswer { from, played: &chosen };
        let event = Event::Move { ply: game.plies() + 1, player: from.turn(), played, guess };
        report(self.console, &event, &lines)?;
        self.game.play(chosen);
        Ok(())
    }

    fn hint(&mut self, input: &str) -> io::Result<()> {
        match self.game.advice() {
            Ok(Some(advice)) => {
                let best = MoveAnswer { from: self.game.position(), played: &advice.best };
                let line = self.console.words.advice(&advice);
                report(self.console, &Event::Hint { outcome: advice.outcome, best }, &[line])
            }
            Ok(None) => Ok(()),
            Err(limit) => self.refuse(input, &limit.phrase(), None),
        }
    }

    fn list_moves(&mut self, input: &str) -> io::Result<()> {
        let (moves, more_moves) = match self.game.choices(MOST_MOVES_LISTED) {
            Ok(listed) => listed,
            Err(limit) => return self.refuse(input, &limit.phrase(), None),
        };
        let (words, from) = (&self.console.words, self.game.position());
        let row = |played| {
            let to = words.heaps(from.after(played).heaps());
            vec![String::new(), words.played(played), format!("→  {to}")]
        };
        let mut lines = vec![match more_moves {
            true => say!(words, "play-some-moves"),
            false => say!(words, "play-all-moves"),
        }];
        lines.extend(aligned(&moves.iter().map(row).collect::<Vec<_>>()));
        let moves = moves.iter().map(|played| MoveAnswer { from, played }).collect();
        report(self.console, &Event::Moves { moves, more_moves }, &lines)
    }

    /// Returns whether there was a move to take back.
    fn undo(&mut self) -> io::Result<bool> {
        let undone = self.game.undo();
        let (words, position) = (&self.console.words, self.game.position());
        let line = match undone {
            0 => say!(words, "play-undo-nothing"),
            1 => say!(words, "play-undo-one"),
            _ => say!(words, "play-undo-both"),
        };
        let event = Event::Undo { undone, heaps: position.heaps(), turn: position.turn() };
        report(self.console, &event, &[line])?;
        Ok(undone > 0)
    }

    fn finish(&mut self, ending: Ending) -> Result<Status, Failure> {
        let reason = self.console.words.why_over(&self.game, ending);
        print(self.console, &[reason.clone(), self.narrator.result(&self.game, ending)])?;
        self.console.out.flush()?;
        let (review, game) = (self.game.review(ending), &self.game);
        let mistake = match &review {
            Review::Thrown(mistake) => Some(MistakeAnswer::new(mistake)),
            Review::Inevitable | Review::Unknown => None,
        };
        let event =
            Event::End { winner: game.winner(ending), plies: game.plies(), reason, mistake };
        let lines = self
            .narrator
            .review(game, ending, &review, |played, heaps| format!("  {played}   {heaps}"));
        let lines = [vec![String::new()], lines].concat();
        report(self.console, &event, &lines)?;
        Ok(Status::Answered)
    }

    fn leave(&mut self, limit: Option<Limit>) -> Result<Status, Failure> {
        let position = self.game.position();
        let event = Event::Quit { heaps: position.heaps(), turn: position.turn() };
        report(self.console, &event, &[say!(self.narrator.words, "play-unfinished")])?;
        Ok(Status::from_limit(limit))
    }
}
