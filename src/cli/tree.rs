//! `laststone tree`

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::{Console, Destination, GameArgs, Status};
use crate::api::tree::{Grown, Options, Style};
use crate::api::{Answer, Format, Render, Setting};
use crate::{Error, phrase, say};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone tree "take 1,2; last loses" 5
  laststone tree "take 1,2; last loses" 5 --players Dog,Elephant -o tree.svg
  laststone tree nim 1 2 3 --view graph -o nim.png
  laststone tree "take 1,2" 4 --style minimax --blank -o exercise.pdf
  laststone tree nim 1 2 --style alphabeta -o search.svg"#)]
pub(super) struct Tree {
    #[command(flatten)]
    game: GameArgs,
    // It comes first, as the options take their values away with them.
    #[command(flatten)]
    has_view: HasView,
    #[command(flatten)]
    options: Options,
    /// Write the tree to a file: .svg, .png, .pdf, .dot, .tex, .mmd or .json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, for standard output or a file with no such ending: svg, png, pdf, dot, tex, mmd or json
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
}

/// Whether `--view` was typed. The option's own field cannot tell `full` from no choice.
#[derive(Debug)]
struct HasView(bool);

impl clap::FromArgMatches for HasView {
    fn from_arg_matches(matches: &ArgMatches) -> Result<HasView, clap::Error> {
        Ok(HasView(matches.value_source("view") == Some(ValueSource::CommandLine)))
    }

    fn update_from_arg_matches(&mut self, _: &ArgMatches) -> Result<(), clap::Error> {
        Ok(())
    }
}

impl clap::Args for HasView {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl Tree {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let path = self.output.as_deref();
        let named = self.format.as_deref();
        let file = Destination::with_format(path, named, Answer::<Grown>::FORMATS, console)?;
        let request = self.game.request(Setting::position, &self.options, console)?;
        let format = file.as_ref().map(|(format, _)| *format);
        if format.is_none_or(|format| format == Format::Json) {
            self.refuse_picture_options()?;
        }
        let mut answer = request.run_for(format, self.has_view.0, &console.budget)?;
        let file = file.filter(|(_, file)| !console.spares(file, answer.limit()));
        let status = if let Some((format, file)) = &file {
            file.write(|out| answer.write(*format, out, &console.budget))?;
            let words = &request.words;
            let nodes = answer.pictured().nodes();
            let written = say!(words, "tree-written", path = file.name(), n = nodes.len());
            let receipt = [words.verdict(&request.start, nodes[0].value), written];
            console.confirm(&mut answer, file, &receipt)?
        } else {
            console.print(&mut answer)?
        };
        let tree = &answer.tree;
        let is_silent = console.json || file.is_some_and(|(_, file)| file.is_dash());
        let is_cut = tree.nodes.iter().any(|node| node.cut && Some(node.ply) != self.options.depth);
        let is_replaced = !std::ptr::eq(tree, answer.pictured());
        // A Mermaid file that is cut has its own warning, and no option would make it hold more.
        let is_warned = is_replaced && format == Some(Format::Mermaid);
        if (is_cut || is_replaced) && !tree.is_cut_by_budget && !is_silent && !is_warned {
            console.flush()?;
            console.note(&if is_replaced {
                phrase!("tree-hint-fitted")
            } else {
                phrase!("tree-hint-cut")
            });
        }
        Ok(status)
    }

    fn refuse_picture_options(&self) -> Result<(), Error> {
        let Options { style, layout, sideways, blank, .. } = self.options;
        let given = [
            style.is_some_and(|style| style != Style::AlphaBeta),
            layout.is_some(),
            sideways,
            blank,
        ];
        let Some(first) = given.iter().position(|&is_given| is_given) else { return Ok(()) };
        let option = ["style", "layout", "sideways", "blank"][first];
        let error = Error::new(phrase!("error-needs-picture", option = option));
        Err(error.hint(phrase!("hint-needs-picture")))
    }
}
