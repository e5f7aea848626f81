//! What an import did. Lines are grouped by cause, so that the report stays short however bad the file is.

use base::messages::{self, Message, Value};

const MAX_EXAMPLES: usize = 10;
const MAX_RUNS: usize = 200;

#[derive(Debug, Default)]
pub struct Report {
    pub imported: usize,
    /// The same code with the same target, so importing a file twice does no harm.
    pub already_here: usize,
    pub refused: Findings,
    /// Lines that were taken with a detail left out or cut, or as twins.
    pub notes: Findings,
    /// The headings of the columns that were not read.
    pub ignored: Vec<Value>,
}

#[derive(Debug, Default)]
pub struct Findings(pub Vec<Finding>);

#[derive(Debug)]
pub struct Finding {
    pub cause: Message,
    /// A line is here once for each of its links that had this cause.
    pub lines: Vec<u64>,
    /// The first few lines, each with its own message.
    pub examples: Vec<(u64, Message)>,
}

impl Findings {
    pub(super) fn add(&mut self, cause: Message, line: u64, message: Message) {
        let place = self.0.iter().position(|finding| finding.cause == cause).unwrap_or_else(|| {
            self.0.push(Finding { cause, lines: Vec::new(), examples: Vec::new() });
            self.0.len() - 1
        });
        let Finding { lines, examples, .. } = &mut self.0[place];
        lines.push(line);
        let place = examples.partition_point(|(earlier, _)| *earlier <= line);
        if place < MAX_EXAMPLES {
            examples.insert(place, (line, message));
            examples.truncate(MAX_EXAMPLES);
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|finding| finding.lines.len()).sum()
    }
}

impl Finding {
    /// "2–40, 43, 50–51".
    pub fn line_list(&self) -> Value {
        let mut lines = self.lines.clone();
        lines.sort_unstable();
        lines.dedup();
        let mut runs = lines.chunk_by(|a, b| a + 1 == *b);
        let shown = runs.by_ref().take(MAX_RUNS).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        let shown = shown.collect::<Vec<_>>().join(", ");
        messages::and_more(shown, runs.map(<[u64]>::len).sum())
    }
}
