//! A command for each entry of [`QUESTIONS`](crate::api::QUESTIONS).

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::console::tell;
use super::{Console, Destination, RulesArg, Status, grundy, quotient, solve, table, worksheet};
use crate::api::{Format, Given, Inquiry, Order, Part, Question, Scope, Setting, WantedFile};
use crate::document::Medium;
use crate::{Error, join};

/// A question's command as it was typed.
pub(super) struct Call<'a> {
    pub question: &'static Question,
    setting: Setting,
    /// All but the setting.
    arguments: &'a ArgMatches,
}

/// What the command line adds to a question: flags for its files, and the code that delivers the answer.
struct Delivery {
    add_flags: fn(Command) -> Command,
    run: fn(&Call, &mut Console) -> Result<Status, Error>,
}

/// A question needs a line here only if it has files beyond that of `-o`, or streams its answer.
fn delivery(question: &Question) -> Delivery {
    match question.name {
        "solve" => Delivery { add_flags: solve::Flags::augment_args, run: solve::run },
        "table" => Delivery { add_flags: table::Flags::augment_args, run: table::run },
        "worksheet" => Delivery { add_flags: worksheet::Flags::augment_args, run: worksheet::run },
        "grundy" => Delivery { add_flags: grundy::Flags::augment_args, run: grundy::run },
        "quotient" => Delivery { add_flags: quotient::Flags::augment_args, run: quotient::run },
        _ if question.formats.is_empty() => Delivery { add_flags: |command| command, run: print },
        _ => Delivery { add_flags: Output::augment_args, run: print_or_save },
    }
}

pub(super) fn command(question: &'static Question) -> Command {
    let mut command = RulesArg::augment_args(Command::new(question.name));
    if question.scope != Scope::Rules {
        command = Setting::augment_args(command);
    }
    if let Some(options) = question.options {
        command = (options.add_flags)(command);
    }
    if matches!(question.scope, Scope::Starts | Scope::Family) {
        command = Order::augment_args(command);
    }
    command = (delivery(question).add_flags)(command);
    if command.get_groups().any(|group| group.get_id() == "Output") {
        command = Output::name_formats(command, question.formats);
    }
    let examples = question.examples.iter();
    let examples = examples.map(|example| format!("\n  laststone {} {example}", question.name));
    // Each struct of flags has put its own comment in the place of the description.
    command
        .about(question.about)
        .long_about(None)
        .after_help(format!("Examples:{}", join(examples, "")))
}

impl<'a> Call<'a> {
    /// Reading a struct of flags copies all the arguments, so the heaps, which may be very many,
    /// are taken out first.
    pub fn new(question: &'static Question, arguments: &'a mut ArgMatches) -> Call<'a> {
        let setting = match question.scope {
            Scope::Rules => Setting::default(),
            _ => Setting::from_arg_matches_mut(arguments).unwrap_or_else(|refusal| refusal.exit()),
        };
        Call { question, setting, arguments }
    }

    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        (delivery(self.question).run)(self, console)
    }

    /// Reads a struct of flags that [`command`] has added.
    pub fn flags<T: Args>(&self) -> T {
        T::from_arg_matches(self.arguments).unwrap_or_else(|refusal| refusal.exit())
    }

    /// The inquiry, whose warnings and notes go to standard error as they arise.
    pub fn inquiry(&self, file: WantedFile, console: &Console) -> Result<Inquiry<'a>, Error> {
        let rules: RulesArg = self.flags();
        let mut inquiry = rules.inquiry(self.setting.clone(), self.question.scope, console)?;
        inquiry.fields = Given::Arguments(self.arguments);
        inquiry.listener = tell;
        inquiry.wants_json = console.json;
        inquiry.file = file;
        (self.question.refuse_idle_options)(&inquiry)?;
        Ok(inquiry)
    }
}

/// The flags for a question's file.
#[derive(Debug, Args)]
pub(super) struct Output {
    /// Write the answer to a file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format, for standard output or a file with no such ending
    #[arg(long, value_name = "NAME")]
    pub format: Option<String>,
}

impl Output {
    /// Ends the help of both flags with the question's `formats`.
    fn name_formats(command: Command, formats: &[Format]) -> Command {
        command.mut_args(|flag| {
            let dot = match flag.get_id().as_str() {
                "output" => ".",
                "format" => "",
                _ => return flag,
            };
            let endings = formats.iter().map(|format| format!("{dot}{}", format.ending()));
            let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
            flag.help(format!("{help}: {}", join(endings, ", ")))
        })
    }

    /// The path of `-o`, unless it is `-`.
    pub fn named_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !super::output::is_dash(path))
    }
}

fn print(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let inquiry = call.inquiry(WantedFile::None, console)?;
    let mut answer = call.question.answer(inquiry, &console.budget)?;
    console.print(&mut *answer)
}

fn print_or_save(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let Output { output, format } = call.flags();
    let formats = call.question.formats;
    let file = Destination::with_format(output.as_deref(), format.as_deref(), formats, console)?;
    let wanted = file.as_ref().map_or(WantedFile::None, |(format, _)| WantedFile::In(*format));
    let mut answer = call.question.answer(call.inquiry(wanted, console)?, &console.budget)?;

    let withheld = file.as_ref().and_then(|(format, _)| answer.withholds(*format));
    if let Some(cause) = &withheld {
        console.warnings.push(console.warn(cause));
    }
    let mut is_for_people = !console.json;
    let status = if let Some((format, file)) = file
        && withheld.is_none()
        && !console.spares(&file, answer.stopped_by())
    {
        if format == Format::Markdown
            && let Some(document) = answer.document(Part::Whole, Medium::Paper)
        {
            file.write_document(&document, format, console)?;
        } else if let Some(bundle) = file.bundle_of(&*answer, format, &console.budget)? {
            file.write_bundle(bundle, &console.files)?;
        } else {
            file.write(|out| answer.write_output(format, out, &console.budget).map(drop))?;
        }
        is_for_people &= !file.is_dash();
        let receipt = answer.receipt(&file.name(), format);
        console.confirm(&mut *answer, &file, &receipt)?
    } else {
        console.print(&mut *answer)?
    };
    if is_for_people && let Some(hint) = answer.hint() {
        console.flush()?;
        console.note(hint);
    }
    Ok(status)
}
