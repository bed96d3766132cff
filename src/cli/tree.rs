//! `laststone tree`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::files::{Destination, format_of};
use super::options::Game;
use crate::api::tree::TreeAnswer;
use crate::explain::say;
use crate::phrase::phrase;
use crate::{GameTree, TreeOptions, View, Words, draw};

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum ViewChoice {
    /// Every move
    #[default]
    Full,
    /// The winner's best move, and all the loser's replies
    Strategy,
    /// Every move, with equal positions merged
    Graph,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Json,
}

const FORMATS: [(&str, Format); 2] = [("svg", Format::Svg), ("json", Format::Json)];

impl Format {
    fn write(self, tree: &GameTree, words: &Words, file: &mut dyn Write) -> std::io::Result<()> {
        match self {
            Format::Svg => file.write_all(tree.to_svg(words).as_bytes()),
            Format::Json => {
                serde_json::to_writer(&mut *file, &TreeAnswer::new(tree))?;
                writeln!(file)
            }
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone tree "take 1,2; last loses" 5
  laststone tree "take 1,2; last loses" 5 --players Dog,Elephant -o tree.svg
  laststone tree nim 1 2 3 --view graph -o nim.svg"#)]
pub(super) struct Tree {
    #[command(flatten)]
    game: Game,
    /// Which moves to show
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    view: ViewChoice,
    /// Show at most this many moves from the start
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Show at most this many positions
    #[arg(long, value_name = "N", default_value = "2000")]
    max_nodes: NonZeroUsize,
    /// Write the tree to a file: .svg or .json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Tree {
    fn options(&self) -> TreeOptions {
        let view = match self.view {
            ViewChoice::Full => View::Full,
            ViewChoice::Strategy => View::Strategy,
            ViewChoice::Graph => View::Graph,
        };
        TreeOptions { view, depth: self.depth, max_nodes: self.max_nodes.get() }
    }

    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, start) = self.game.position(console)?;
        let file = match &self.output {
            Some(path) => {
                Some((format_of(path, &FORMATS, &console.words)?, Destination::new(path)?))
            }
            None => None,
        };
        let tree = solver.tree(&start, &self.options());
        if let Some((format, destination)) = file {
            destination.write_with(|file| format.write(&tree, &console.words, file))?;
        }
        if console.json {
            console.print_json(&TreeAnswer::new(&tree))?;
        } else {
            console.say_rules(solver.rules(), Some(start.heaps().len()))?;
            self.report(&tree, console)?;
        }
        Ok(Status::from_limit(tree.limit))
    }

    fn report(&self, tree: &GameTree, console: &mut Console) -> Result<(), Failure> {
        let has_colour = console.has_colour();
        let Console { words, out, .. } = console;
        match &self.output {
            None => draw::text::write(tree, words, has_colour, out)?,
            Some(path) => {
                let (start, path) = (&tree.nodes[0], path.display().to_string());
                writeln!(out, "{}", words.verdict(&start.position, start.value))?;
                writeln!(
                    out,
                    "{}",
                    say!(words, "tree-written", path = path, n = tree.nodes.len())
                )?;
            }
        }
        if tree.nodes.iter().any(|node| node.cut && Some(node.ply) != self.depth) {
            console.out.flush()?;
            console.note(&phrase!("tree-hint-cut"));
        }
        Ok(())
    }
}
