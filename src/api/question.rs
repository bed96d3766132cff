//! The one list of the questions about a game.
//!
//! The command line makes a command of each entry, `ask` a route, and `host` a call for Python.
//! A front only gathers an [`Inquiry`] and delivers the [`Finished`] answer. Which form of a
//! question is meant, such as a lesson for one position or for ranges, is decided here.

use super::check::Checked;
use super::explain::Illustrated;
use super::grundy::Valued;
use super::pattern::Stated;
use super::tree::Grown;
use super::{
    Answer, Explain, ExplainStarts, Finished, Format, Grundy, Inquiry, OptionGroup, Printer,
    Quotient, Render, Solve, Table, Tree, WantedFile, Worksheet, check, explain, grundy, pattern,
    proof, quotient, solve, table, tree, worksheet,
};
use crate::document::Document;
use crate::{Budget, Error, phrase};

/// What a question is about. This decides which of the shared options it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The rules alone. The work goes on heap after heap, so by default it has no time limit.
    Rules,
    /// One position.
    Position,
    /// One position, or every start in a box. None can be left out, as the answer names the box by
    /// its ranges alone.
    PositionOrBox,
    /// A box of starts, or the sorted ones among them.
    Starts,
    /// As `Starts`, in each game of a family, where named numbers have ranges.
    Family,
}

type Answered = Result<Box<dyn Finished>, Error>;

/// How a question is answered.
enum Work {
    /// The answer is found whole, and written afterwards.
    Whole(fn(Inquiry, &Budget) -> Answered),
    /// The answer has rows, which may be too many for the memory.
    Rows {
        /// Writes each row as it is found, and gives what they all come to.
        stream: fn(Inquiry, Format, &mut Printer, &Budget) -> Answered,
        /// Keeps the rows.
        #[cfg(feature = "cli")]
        keep: fn(Inquiry, &Budget) -> Answered,
    },
}

/// An entry of [`QUESTIONS`].
pub(crate) struct Question {
    /// The name of its command, its route and its method in Python.
    pub name: &'static str,
    /// Its line in the help.
    pub about: &'static str,
    /// Command lines for the help, without the program's name and the command's.
    pub examples: &'static [&'static str],
    pub scope: Scope,
    /// Its options, beyond those of its scope.
    pub options: Option<OptionGroup>,
    /// The formats of its file. Every answer is also text and JSON.
    pub formats: &'static [Format],
    /// Refuses an option that would have no effect on what is wanted. The routes ignore such
    /// options instead, as the page sends its whole form with each question.
    pub refuse_idle_options: fn(&Inquiry) -> Result<(), Error>,
    work: Work,
}

/// In the order of the help.
pub(crate) static QUESTIONS: &[Question] = &[
    Question {
        name: "solve",
        about: "Who wins, and every winning move",
        examples: &[
            r#""take 1,2; last loses" 5"#,
            "nim 3 3 3 --all-moves --json",
            r#""take 1..1000000000" 1e18"#,
            "nim --batch positions.txt",
            "nim --batch input.txt --cases counted --say first,second",
        ],
        scope: Scope::Position,
        options: Some(OptionGroup::of::<solve::Options>()),
        formats: &[],
        refuse_idle_options: none_is_idle,
        work: Work::Whole(solve),
    },
    Question {
        name: "explain",
        about: "Why, and the strategy in words",
        examples: &[
            r#""take 1,2; last loses" 5 --players Dog,Elephant"#,
            r#""take 1,2; last loses" 5 -o lesson.pdf"#,
            r#""take 1..3; last loses" 21 --pieces matches --slides -o slides.pdf"#,
            r#""nim; last loses" 1 3 5 7 --lang pl"#,
            r#""add 1; multiply 2; win if total >= 22" 8"#,
            r#""+1; *2; win if total >= 77" 7 1..69 --lang ru"#,
        ],
        scope: Scope::PositionOrBox,
        options: Some(OptionGroup::of::<explain::Options>()),
        formats: Answer::<Illustrated>::FORMATS,
        refuse_idle_options: refuse_handout_options,
        work: Work::Whole(explain),
    },
    Question {
        name: "tree",
        about: "The game tree, as text or a picture",
        examples: &[
            r#""take 1,2; last loses" 5"#,
            r#""take 1,2; last loses" 5 --players Dog,Elephant -o tree.svg"#,
            "nim 1 2 3 --view graph -o nim.png",
            r#""take 1,2" 4 --style minimax --blank -o exercise.pdf"#,
            "nim 1 2 --style alphabeta -o search.svg",
        ],
        scope: Scope::Position,
        options: Some(OptionGroup::of::<tree::Options>()),
        formats: Answer::<Grown>::FORMATS,
        refuse_idle_options: refuse_picture_options,
        work: Work::Whole(tree),
    },
    Question {
        name: "table",
        about: "Many start positions at once, and their pattern",
        examples: &[
            r#""take 1,5,6" 0..43"#,
            r#""add 1; multiply 2; win if total >= 77" 7 1..69 --only W2"#,
            r#""take 1,2,m" 330 --let m=3..9"#,
            "wythoff 0..20 0..20 -o rays.png",
            "nim 1..1e18 1..1e18 1..1e18 --sorted --count",
            r#""take 1; divide 2" 1..1e18 --only loss --count --sum n"#,
        ],
        scope: Scope::Family,
        options: Some(OptionGroup::of::<table::Options>()),
        formats: Table::FORMATS,
        refuse_idle_options: refuse_row_options,
        work: Work::Rows {
            stream: stream_table,
            #[cfg(feature = "cli")]
            keep: keep_table,
        },
    },
    Question {
        name: "pattern",
        about: "The rule for who loses and the winning strategy, found and proved for every size",
        examples: &[
            r#""take 1..n/2" 0.."#,
            r#""take 1,m" 0.. --let m=2..6"#,
            r#""take 1; move a,b -> a-1,b-1" 0.. 0.."#,
            r#""add 1; multiply 2; win if total >= 1000" 1..999"#,
            r#""take 1; win if smallest == 0" 1.. --heap-count 1.."#,
            r#""take 1,3,4" 0.. -o Game.lean"#,
            "wythoff 0.. 0.. -o automaton.svg",
        ],
        scope: Scope::Family,
        options: Some(OptionGroup::of::<pattern::Options>()),
        formats: Answer::<Stated>::FORMATS,
        refuse_idle_options: refuse_proof_of_family,
        work: Work::Whole(pattern),
    },
    Question {
        name: "check",
        about: "Prove or refute a claim about who loses, Grundy values or a strategy",
        examples: &[
            r#""take 1,2; last loses" 0..1000 --loses "n % 3 == 1""#,
            r#""nim; last loses" 1..9 1..9 --loses "a == b""#,
            r#"nim 0.. 0.. 0.. --loses "xor(a,b,c) == 0""#,
            r#""take 1..3" 0.. --strategy "take n%4""#,
            r#""take 1..m" 0.. --let m=2..9 --grundy "n%(m+1)""#,
            r#""take 1,2" 0.. --same "take powers of 2""#,
            r#""take 1,2" 0.. --loses "n%3 == 0" -o Game.lean"#,
        ],
        scope: Scope::Family,
        options: Some(OptionGroup::of::<check::Options>()),
        formats: Answer::<Checked>::FORMATS,
        refuse_idle_options: refuse_proof_of_family,
        work: Work::Whole(check),
    },
    Question {
        name: "worksheet",
        about: "Exercises with an answer key",
        examples: &[
            r#""take 1,2; last loses" 3..20"#,
            "nim 1..7 1..7 1..7 --variants 28 --seed 1 -o class.pdf --key key.pdf",
        ],
        scope: Scope::Starts,
        options: Some(OptionGroup::of::<worksheet::Options>()),
        formats: Document::FORMATS,
        refuse_idle_options: none_is_idle,
        work: Work::Whole(worksheet),
    },
    Question {
        name: "grundy",
        about: "Grundy values, and their period",
        examples: &[
            "kayles",
            r#""take 2,5,7" --json"#,
            "officers --to 1e6 --values b.txt -o officers.svg",
            "0.354 --checkpoint 0.354.saved",
        ],
        scope: Scope::Rules,
        options: Some(OptionGroup::of::<grundy::Options>()),
        formats: Answer::<Valued>::FORMATS,
        refuse_idle_options: none_is_idle,
        work: Work::Whole(grundy),
    },
    Question {
        name: "quotient",
        about: "The misère quotient",
        examples: &["kayles -o kayles.json", "dawson-kayles --to 30", "0.123 --json"],
        scope: Scope::Rules,
        options: Some(OptionGroup::of::<quotient::Options>()),
        // The file is the certificate.
        formats: &[Format::Json],
        refuse_idle_options: none_is_idle,
        work: Work::Whole(quotient),
    },
];

impl Question {
    pub fn named(name: &str) -> Option<&'static Question> {
        QUESTIONS.iter().find(|question| question.name == name)
    }

    /// The whole answer, in memory.
    #[cfg(feature = "cli")]
    pub fn answer(&self, inquiry: Inquiry, budget: &Budget) -> Answered {
        match self.work {
            Work::Whole(answer) | Work::Rows { keep: answer, .. } => answer(inquiry, budget),
        }
    }

    /// Writes the inquiry's file, or the JSON if no format is wanted. Rows are not kept.
    pub fn write(&self, inquiry: Inquiry, out: &mut Printer, budget: &Budget) -> Answered {
        let format = inquiry.file.format();
        match self.work {
            Work::Rows { stream, .. } => {
                stream(inquiry, format.unwrap_or(Format::Json), out, budget)
            }
            Work::Whole(answer) => {
                let answer = answer(inquiry, budget)?;
                if let Some(format) = format {
                    answer.write_output(format, out, budget)?;
                } else {
                    answer.write_json(out)?;
                }
                Ok(answer)
            }
        }
    }
}

fn none_is_idle(_: &Inquiry) -> Result<(), Error> {
    Ok(())
}

fn solve(mut inquiry: Inquiry, budget: &Budget) -> Answered {
    let mut solve: Solve = inquiry.at_position(inquiry.fields.read()?, budget)?;
    if let Some(caps) = inquiry.caps {
        solve.options.moves = Some(solve.options.most_moves().min(caps.moves));
    }
    if let Some(certificate) = inquiry.certificate.take() {
        solve.rely_on(certificate, budget)?;
    }
    Ok(Box::new(solve.run(budget)?))
}

pub(crate) fn explain(inquiry: Inquiry, budget: &Budget) -> Answered {
    let options = inquiry.fields.read()?;
    if inquiry.setting.has_ranges() {
        let explain: ExplainStarts = inquiry.request(inquiry.whole_box()?, options);
        return Ok(Box::new(explain.run(budget)?));
    }
    let mut explain: Explain = inquiry.at_position(options, budget)?;
    if !inquiry.wants_json {
        // Only the JSON lists the winning moves beside the lesson.
        explain.options.moves = Some(0);
    } else if let Some(caps) = inquiry.caps {
        explain.options.moves = Some(explain.most_moves().min(caps.moves));
    }
    match inquiry.file {
        WantedFile::None => Ok(Box::new(explain.run(budget)?)),
        WantedFile::In(_) | WantedFile::Any => Ok(Box::new(explain.illustrate(budget)?)),
    }
}

fn refuse_handout_options(inquiry: &Inquiry) -> Result<(), Error> {
    let options: explain::Options = inquiry.fields.read()?;
    options.admit(inquiry.file.format())?;
    if inquiry.file == WantedFile::None && options.style.is_some() {
        let error = Error::new(phrase!("error-needs-picture", option = "style"));
        return Err(error.hint(phrase!("hint-needs-handout")));
    }
    Ok(())
}

fn tree(inquiry: Inquiry, budget: &Budget) -> Answered {
    let mut tree: Tree = inquiry.at_position(inquiry.fields.read()?, budget)?;
    if let Some(caps) = inquiry.caps {
        tree.options.max_nodes = tree.options.max_nodes.map(|most| most.min(caps.nodes));
    }
    let is_laid_out = match inquiry.file {
        WantedFile::None => false,
        WantedFile::In(format) => tree::is_laid_out(format),
        WantedFile::Any => true,
    };
    // The option's own value cannot tell a chosen `full` from no choice.
    let has_extent = inquiry.fields.has("view")
        || tree.options.depth.is_some()
        || tree.options.max_nodes.is_some();
    let mut answer = if inquiry.fits_view {
        tree.fit_view(budget)?
    } else if is_laid_out && !has_extent {
        tree.fit(budget)?
    } else if inquiry.file == WantedFile::In(Format::Mermaid) {
        tree.run_for_mermaid(budget)?
    } else {
        tree.run(budget)?
    };
    answer.found.hint = tree.hint_to_see_more(&answer, inquiry.file.format());
    Ok(Box::new(answer))
}

fn refuse_picture_options(inquiry: &Inquiry) -> Result<(), Error> {
    let options: tree::Options = inquiry.fields.read()?;
    match (inquiry.file.format(), options.first_for_pictures()) {
        (None | Some(Format::Json), Some(option)) => {
            let error = Error::new(phrase!("error-needs-picture", option = option));
            Err(error.hint(phrase!("hint-needs-picture")))
        }
        _ => Ok(()),
    }
}

fn stream_table(inquiry: Inquiry, format: Format, out: &mut Printer, budget: &Budget) -> Answered {
    let family = inquiry.family::<table::Options>(inquiry.fields.read()?)?;
    let table = &family.request;
    let lists_every_start =
        !table.options.count && !Table::is_chart(format) && !table.start.is_open();
    if lists_every_start {
        inquiry.admit_rows(&table.start, budget)?;
    }
    Ok(Box::new(family.write(format, out, budget)?))
}

#[cfg(feature = "cli")]
fn keep_table(inquiry: Inquiry, budget: &Budget) -> Answered {
    inquiry.family::<table::Options>(inquiry.fields.read()?)?.keep(budget)
}

fn refuse_row_options(inquiry: &Inquiry) -> Result<(), Error> {
    match inquiry.file {
        #[cfg(feature = "cli")]
        WantedFile::In(format) if Table::is_chart(format) => {
            inquiry.fields.read::<table::Options>()?.admit_picture()
        }
        _ => Ok(()),
    }
}

fn pattern(inquiry: Inquiry, budget: &Budget) -> Answered {
    let family = inquiry.family::<pattern::Options>(inquiry.fields.read()?)?;
    if family.variants.vary() {
        Ok(Box::new(family.run(budget)?))
    } else {
        Ok(Box::new(family.request.run(budget)?))
    }
}

fn check(inquiry: Inquiry, budget: &Budget) -> Answered {
    let family = inquiry.family::<check::Options>(inquiry.fields.read()?)?;
    if family.variants.vary() {
        Ok(Box::new(family.run(budget)?))
    } else {
        Ok(Box::new(family.request.run(budget)?))
    }
}

fn refuse_proof_of_family(inquiry: &Inquiry) -> Result<(), Error> {
    match inquiry.file.format() {
        Some(format) if proof::holds_a_proof(format) && inquiry.variants.vary() => {
            Err(Error::new(proof::withheld(format, phrase!("proof-family"))))
        }
        _ => Ok(()),
    }
}

fn worksheet(inquiry: Inquiry, budget: &Budget) -> Answered {
    let mut worksheet: Worksheet = inquiry.request(inquiry.starts()?, inquiry.fields.read()?);
    worksheet.options.seed = worksheet.options.seed.or(inquiry.usual_seed);
    Ok(Box::new(worksheet.run(budget)?))
}

fn grundy(inquiry: Inquiry, budget: &Budget) -> Answered {
    let mut grundy: Grundy = inquiry.request((), inquiry.fields.read()?);
    grundy.options.is_report_only = inquiry.file == WantedFile::None;
    let answer = match inquiry.resume {
        Some(resume) => resume(&grundy, budget)?,
        None => grundy.run(budget)?,
    };
    Ok(Box::new(answer))
}

fn quotient(inquiry: Inquiry, budget: &Budget) -> Answered {
    let quotient: Quotient = inquiry.request((), inquiry.fields.read()?);
    Ok(Box::new(quotient.run(budget)?))
}
