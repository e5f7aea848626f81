//! Alternating rounds, and the table of their medians.

use anyhow::Result;

const ROUNDS: usize = 3;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Table(Vec<[String; 5]>);

/// Runs `round`, which measures each of its figures in turn, and returns each figure of every round.
pub fn rounds<const N: usize>(mut round: impl FnMut() -> Result<[f64; N]>) -> Result<[[f64; ROUNDS]; N]> {
    let results = (0..ROUNDS).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|figure| std::array::from_fn(|round| results[round][figure])))
}

pub fn median(mut figures: [f64; ROUNDS]) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[ROUNDS / 2]
}

impl Table {
    /// The ratio is the median of each round's own.
    pub fn ratio(&mut self, work: &str, ours: [f64; ROUNDS], yardstick: [f64; ROUNDS], unit: &str, target: Target) {
        let ratio = median(std::array::from_fn(|round| ours[round] / yardstick[round]));
        let detail = format!("{:.0} against {:.0} {unit}", median(ours), median(yardstick));
        self.share(work, detail, ratio, target);
    }

    pub fn share(&mut self, work: &str, detail: String, ratio: f64, target: Target) {
        self.add(work, detail, ratio, 2, "", target);
    }

    /// For a figure that has no target.
    pub fn note(&mut self, work: &str, detail: String, result: String) {
        self.push([work.to_owned(), detail, result, String::new(), String::new()]);
    }

    pub fn figure(&mut self, work: &str, detail: String, figure: f64, unit: &str, target: Target) {
        self.add(work, detail, figure, 0, &format!(" {unit}"), target);
    }

    fn add(&mut self, work: &str, detail: String, figure: f64, decimals: usize, unit: &str, target: Target) {
        // Rounded against us, so that a near miss does not read as the target.
        let scale = 10_f64.powi(decimals as i32);
        let (sign, bound, is_met, figure) = match target {
            Target::AtLeast(bound) => ("≥", bound, figure >= bound, (figure * scale).floor() / scale),
            Target::AtMost(bound) => ("≤", bound, figure <= bound, (figure * scale).ceil() / scale),
        };
        let verdict = if is_met { "met" } else { "MISSED" };
        let [figure, bound] = [figure, bound].map(|number| format!("{number:.decimals$}{unit}"));
        self.push([work.to_owned(), detail, figure, format!("{sign} {bound}"), verdict.to_owned()]);
    }

    fn push(&mut self, row: [String; 5]) {
        eprintln!("    {}", row.join(" | "));
        self.0.push(row);
    }

    /// As Markdown.
    pub fn print(&self) {
        println!("\n| Work | Measured | Result | Target | |\n| --- | --- | --- | --- | --- |");
        self.0.iter().for_each(|row| println!("| {} |", row.join(" | ")));
    }
}
