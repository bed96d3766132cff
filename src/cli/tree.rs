//! `laststone tree`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::output::Destination;
use crate::draw::{PictureFormat, PictureOptions, Style};
use crate::explain::say;
use crate::json::tree::TreeAnswer;
use crate::phrase::phrase;
use crate::{Budget, Error, GameTree, TreeOptions, View, Words, draw};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum StyleChoice {
    /// Moves and turns in colour
    #[value(alias = "color")]
    Colour,
    /// Black and white, for a photocopier
    #[value(alias = "black-and-white")]
    Bw,
    /// Squares and circles, with +1 and −1
    Minimax,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Direction {
    /// From top to bottom
    Tb,
    /// From left to right
    Lr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Picture(PictureFormat),
    Dot,
    Mermaid,
    Json,
}

const FORMATS: [(&str, Format); 7] = [
    ("svg", Format::Picture(PictureFormat::Svg)),
    ("png", Format::Picture(PictureFormat::Png)),
    ("pdf", Format::Picture(PictureFormat::Pdf)),
    ("dot", Format::Dot),
    ("tex", Format::Picture(PictureFormat::Tex)),
    ("mmd", Format::Mermaid),
    ("json", Format::Json),
];

impl Format {
    fn write(
        self,
        tree: &GameTree,
        words: &Words,
        options: &PictureOptions,
        file: &Destination,
        budget: &Budget,
    ) -> Result<(), Failure> {
        match self {
            Format::Picture(format) => file.write(&format.draw(tree, words, options, budget)?),
            Format::Dot => file.write(tree.to_dot(words, options).as_bytes()),
            Format::Mermaid => file.write(tree.to_mermaid(words, options).as_bytes()),
            Format::Json => file.write_with(|file| {
                serde_json::to_writer(&mut *file, &TreeAnswer::new(tree))?;
                writeln!(file)
            }),
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone tree "take 1,2; last loses" 5
  laststone tree "take 1,2; last loses" 5 --players Dog,Elephant -o tree.svg
  laststone tree nim 1 2 3 --view graph -o nim.png
  laststone tree "take 1,2" 4 --style minimax --blank -o exercise.pdf"#)]
pub(super) struct Tree {
    #[command(flatten)]
    game: GameArgs,
    /// Which moves to show
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    view: ViewChoice,
    /// Show at most this many moves from the start
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Show at most this many positions
    #[arg(long, value_name = "N", default_value = "2000")]
    max_nodes: NonZeroUsize,
    /// Write the tree to a file: .svg, .png, .pdf, .dot, .tex, .mmd or .json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, for standard output or a file with no such ending: svg, png, pdf, dot, tex, mmd or json
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// How the picture looks [default: colour]
    #[arg(long, value_enum, ignore_case = true)]
    style: Option<StyleChoice>,
    /// Which way play runs in the picture [default: tb]
    #[arg(long, value_enum, ignore_case = true)]
    layout: Option<Direction>,
    /// Draw from left to right, as --layout lr does
    #[arg(long, conflicts_with = "layout")]
    sideways: bool,
    /// Leave the picture for pupils to fill in
    #[arg(long)]
    blank: bool,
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

    fn picture_options(&self, format: Option<Format>) -> Result<PictureOptions, Error> {
        let given = [
            ("--style", self.style.is_some()),
            ("--layout", self.layout.is_some()),
            ("--sideways", self.sideways),
            ("--blank", self.blank),
        ];
        if let Some(&(option, _)) = given.iter().find(|(_, is_given)| *is_given)
            && format.is_none_or(|format| format == Format::Json)
        {
            let error = Error::new(phrase!("error-needs-picture", option = option));
            return Err(error.hint(phrase!("hint-needs-picture")));
        }
        let style = match self.style {
            None | Some(StyleChoice::Colour) => Style::Colour,
            Some(StyleChoice::Bw) => Style::BlackAndWhite,
            Some(StyleChoice::Minimax) if matches!(self.view, ViewChoice::Graph) => {
                let error = Error::new(phrase!("error-minimax-graph"));
                return Err(error.hint(phrase!("hint-minimax-graph")));
            }
            Some(StyleChoice::Minimax) => Style::Minimax,
        };
        let sideways = self.sideways || self.layout == Some(Direction::Lr);
        Ok(PictureOptions { style, sideways, blank: self.blank, ..PictureOptions::default() })
    }

    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, start) = self.game.position(console)?;
        let path = self.output.as_deref();
        let file = Destination::with_format(path, self.format.as_deref(), &FORMATS, console)?;
        let picture = self.picture_options(file.as_ref().map(|(format, _)| *format))?;
        let tree = solver.tree(&start, &self.options());
        let budget = solver.release();
        if let Some((format, destination)) = &file {
            format.write(&tree, &console.words, &picture, destination, &budget)?;
        }
        if console.json {
            console.print_json(&TreeAnswer::new(&tree))?;
        } else if !file.is_some_and(|(_, file)| file.is_dash()) {
            console.say_rules(&tree.rules, Some(start.heaps().len()))?;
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
        let is_cut = tree.nodes.iter().any(|node| node.cut && Some(node.ply) != self.depth);
        if is_cut && !tree.is_cut_by_budget {
            console.out.flush()?;
            console.note(&phrase!("tree-hint-cut"));
        }
        Ok(())
    }
}
