//! `laststone play`

mod event;
mod words;

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use self::event::{Event, MistakeAnswer, points};
use super::console::tell;
use super::{Console, RulesArg, Status};
use crate::api::board::Options;
use crate::api::{Answer, Envelope, MoveAnswer, Scope, Setting};
use crate::explain::text::aligned;
use crate::play::coach::{Coach, Hint};
use crate::play::typed::{Command, Reader, Typed};
use crate::play::{Game, Review};
use crate::rules::Ending;
use crate::{Error, Limit, Move, phrase, say};

const MOST_MOVES_LISTED: usize = 30;
/// Piped input with a longer line is not a list of moves.
const LONGEST_LINE: u64 = 1 << 24;

#[derive(Debug, clap::Args)]
#[command(
    after_help = r#"Type a move as the program prints it: "take 2 from 3" takes 2 stones from heap number 3.
"2 3" is short for it, and a bare amount will do where it can mean only one thing.
You can also type hint, why, undo, moves, help and quit. --timeout is for each move of the computer.

Examples:
  laststone play "take 1..3; last loses" 20
  laststone play nim 3 4 5 --second
  laststone play wythoff 12 17 --opponent easy --seed 1
  laststone play kayles 9 --opponent human --players Ann,Bob"#
)]
pub(super) struct Play {
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    options: Options,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
}

impl Play {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let mut inquiry = self.rules.inquiry(self.setting.clone(), Scope::Position, console)?;
        inquiry.listener = tell;
        let mut request = inquiry.request(self.setting.position()?, self.options.clone());
        request.options.seed.get_or_insert_with(|| fastrand::u64(..));
        super::watchdog::ignore_time();
        console.words = request.words.about_heaps(&request.rules, request.start.heaps().len());
        let about = request.begin(Some(request.start.extent()))?;
        let turn = request.start.turn();
        let person = if self.second { turn.other() } else { turn };
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = if is_interactive && !console.json { DefaultEditor::new().ok() } else { None };
        let mut session = Session {
            game: request.game(person, console.timeout, &console.budget),
            coach: Coach::default(),
            editor,
            has_shown_example: false,
            has_guessed: false,
            console,
        };
        session.welcome(&about)?;
        session.run()
    }
}

/// How a person's turn ended.
#[derive(PartialEq)]
enum TurnEnd {
    /// A move was made or taken back.
    PositionChanged,
    Left,
}

struct Session<'a> {
    console: &'a mut Console,
    game: Game,
    coach: Coach,
    /// `None` where input is read as plain lines.
    editor: Option<DefaultEditor>,
    has_shown_example: bool,
    has_guessed: bool,
}

/// Prints the event as JSON, or the lines for people.
fn report(
    console: &mut Console,
    event: &impl serde::Serialize,
    lines: &[String],
) -> io::Result<()> {
    if console.json { console.out.json(event) } else { print(console, lines) }
}

/// Prints lines for people. Those that are indented are laid out already, and are not wrapped.
fn print(console: &mut Console, lines: &[String]) -> io::Result<()> {
    if console.json {
        return Ok(());
    }
    for line in lines {
        if line.starts_with(' ') {
            console.out.lines([line.clone()])?;
        } else {
            console.out.paragraphs([line.clone()])?;
        }
    }
    Ok(())
}

impl Session<'_> {
    fn run(&mut self) -> Result<Status, Error> {
        loop {
            self.show_board()?;
            match self.game.ending() {
                Ok(Some(ending)) => return self.finish(ending),
                Ok(None) => {}
                Err(limit) => return self.leave(Some(limit)),
            }
            if self.game.is_computers_turn() {
                match self.game.reply() {
                    Ok(Some(reply)) => self.play(reply.played, reply.is_guess)?,
                    stopped => return self.leave(stopped.err()),
                }
            } else if self.persons_turn()? == TurnEnd::Left {
                return self.leave(None);
            }
        }
    }

    fn welcome(&mut self, about: &Answer<()>) -> io::Result<()> {
        let game = &self.game;
        let position = self.game.position();
        if !self.console.json {
            about.print_rules(&mut self.console.out)?;
        }
        let event = Event::Start {
            rules: game.rules().to_string(),
            heaps: position.heaps(),
            turn: position.turn(),
            opponent: game.opponent,
            computer: game.computer(),
        };
        let event = Envelope { rules: None, body: event, warnings: &about.warnings };
        report(self.console, &event, &about.words.welcome(game))
    }

    fn show_board(&mut self) -> io::Result<()> {
        let board = self.console.words.board(&self.game);
        print(self.console, &[vec![String::new()], board, vec![String::new()]].concat())?;
        self.console.flush()
    }

    /// The next line, or `None` once the input has ended or Ctrl-C is pressed.
    fn read_line(&mut self) -> Result<Option<String>, Error> {
        self.console.flush()?;
        let failed = |error: io::Error| Error::from(error).reading("-");
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            let mut input = io::stdin().lock().take(LONGEST_LINE);
            let length = input.read_until(b'\n', &mut line).map_err(failed)?;
            if input.limit() == 0 {
                return Err(Error::new(phrase!("play-line-too-long")));
            }
            return Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()));
        };
        match editor.readline(&self.console.words.prompt(&self.game)) {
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

    /// Asks until the position changes, or the person leaves.
    fn persons_turn(&mut self) -> Result<TurnEnd, Error> {
        if !self.has_shown_example {
            self.has_shown_example = true;
            let example: Vec<_> = self.console.words.how_to_move(&self.game).into_iter().collect();
            print(self.console, &example)?;
        }
        let mut hints_given = 0;
        while let Some(line) = self.read_line()? {
            let line = line.trim();
            match Reader::of(self.console.words.language).read(line, self.game.position().heaps()) {
                Ok(Typed::Nothing) => {}
                Ok(Typed::Command(Command::Quit)) => break,
                Ok(Typed::Command(Command::Hint)) => {
                    self.hint(line, hints_given)?;
                    hints_given += 1;
                }
                Ok(Typed::Command(Command::Why)) => self.why()?,
                Ok(Typed::Command(Command::Moves)) => self.list_moves(line)?,
                Ok(Typed::Command(Command::Help)) => {
                    let lines = self.console.words.play_help(&self.game);
                    report(self.console, &Event::Help { message: lines.join("\n") }, &lines)?;
                }
                Ok(Typed::Command(Command::Undo)) => {
                    if self.undo()? > 0 {
                        return Ok(TurnEnd::PositionChanged);
                    }
                }
                Ok(Typed::Move(..)) => match self.game.read(line, &self.console.words) {
                    Ok(chosen) => {
                        self.play(chosen, false)?;
                        return Ok(TurnEnd::PositionChanged);
                    }
                    Err(error) => self.refuse(line, &error, None)?,
                },
                Err(cause) => {
                    let example = self.console.words.how_to_move(&self.game);
                    self.refuse(line, &Error::new(cause), example)?;
                }
            }
        }
        Ok(TurnEnd::Left)
    }

    fn refuse(&mut self, input: &str, error: &Error, fix: Option<String>) -> io::Result<()> {
        let lines: Vec<String> = [self.console.words.error(error)].into_iter().chain(fix).collect();
        report(self.console, &Event::Illegal { input, message: lines.join(" ") }, &lines)
    }

    fn play(&mut self, chosen: Move, guess: bool) -> io::Result<()> {
        let game = &self.game;
        let from = self.game.position();
        let mut lines = vec![self.console.words.moved(game, &chosen)];
        if guess && !self.has_guessed {
            self.has_guessed = true;
            lines.push(say!(self.console.words, "play-guess"));
        }
        let played = MoveAnswer { from, played: &chosen };
        let points = points(game, &from.after(&chosen));
        let event =
            Event::Move { ply: game.plies() + 1, player: from.turn(), played, guess, points };
        report(self.console, &event, &lines)?;
        self.game.play(chosen);
        Ok(())
    }

    /// Each time that it is asked for in one position, a hint gives more away.
    fn hint(&mut self, input: &str, hints_given: usize) -> io::Result<()> {
        match self.coach.hint(&mut self.game, &self.console.words, hints_given) {
            Ok(Some(Hint { advice, stage, message })) => {
                let best = MoveAnswer { from: self.game.position(), played: &advice.best };
                let event = Event::Hint { outcome: advice.outcome, best, stage, message: &message };
                report(self.console, &event, std::slice::from_ref(&message))
            }
            Ok(None) => Ok(()),
            Err(limit) => self.refuse(input, &limit.into(), None),
        }
    }

    fn why(&mut self) -> io::Result<()> {
        let blocks = self.coach.why(&mut self.game, &self.console.words);
        let lines: Vec<String> = blocks.iter().flat_map(|block| block.lines(usize::MAX)).collect();
        report(self.console, &Event::Why { message: lines.join("\n") }, &lines)
    }

    fn list_moves(&mut self, input: &str) -> io::Result<()> {
        let listed = match self.game.choices(MOST_MOVES_LISTED) {
            Ok(listed) => listed,
            Err(limit) => return self.refuse(input, &limit.into(), None),
        };
        let more_moves = listed.is_cut();
        let moves = listed.into_found();
        let words = &self.console.words;
        let from = self.game.position();
        let heading =
            if more_moves { say!(words, "play-some-moves") } else { say!(words, "play-all-moves") };
        let rows: Vec<_> = moves.iter().map(|played| words.move_row(from, played)).collect();
        let mut lines = vec![heading];
        lines.extend(aligned(&rows));
        let moves = MoveAnswer::all(from, &moves);
        report(self.console, &Event::Moves { moves, more_moves }, &lines)
    }

    /// Returns the number of moves taken back.
    fn undo(&mut self) -> io::Result<usize> {
        let undone = self.game.undo();
        let words = &self.console.words;
        let position = self.game.position();
        let line = match undone {
            0 => say!(words, "play-undo-nothing"),
            1 => say!(words, "play-undo-one"),
            _ => say!(words, "play-undo-both"),
        };
        let event = Event::Undo {
            undone,
            heaps: position.heaps(),
            turn: position.turn(),
            points: points(&self.game, position),
        };
        report(self.console, &event, &[line])?;
        Ok(undone)
    }

    fn finish(&mut self, ending: Ending) -> Result<Status, Error> {
        let reason = self.console.words.why_over(&self.game, ending);
        let result = self.console.words.result(&self.game, ending);
        print(self.console, &[reason.clone(), result])?;
        self.console.flush()?;
        let review = self.game.review(ending);
        let best_result = self.console.words.best_result(&mut self.game);
        let game = &self.game;
        let mistake = match &review {
            Review::Thrown(mistake) => Some(MistakeAnswer::new(mistake)),
            Review::Inevitable | Review::Unknown => None,
        };
        let event = Event::End {
            winner: game.winner(ending),
            plies: game.plies(),
            reason,
            mistake,
            points: points(game, game.position()),
        };
        let lay_out = |played: &str, heaps: &str| format!("  {played}   {heaps}");
        let lines = self.console.words.review(game, ending, &review, lay_out);
        let lines = [vec![String::new()], lines, best_result.into_iter().collect()].concat();
        report(self.console, &event, &lines)?;
        Ok(Status::Answered)
    }

    fn leave(&mut self, limit: Option<Limit>) -> Result<Status, Error> {
        let position = self.game.position();
        let event = Event::Quit { heaps: position.heaps(), turn: position.turn() };
        let line = say!(self.console.words, "play-unfinished");
        report(self.console, &event, &[line])?;
        Ok(Status::from_limit(limit))
    }
}
