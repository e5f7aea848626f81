//! The ways in which rows are labelled and seats are numbered.

const IROHA: &str = "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやまけふこえてあさきゆめみしゑひもせす";

/// How far a series is searched for a label.
const LONGEST_SERIES: usize = 702;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowLabels {
    Numbers,
    #[default]
    Letters,
    Iroha,
}

/// Left and right are as the plan is drawn, with the stage at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Numbering {
    #[default]
    LeftToRight,
    RightToLeft,
    /// From the middle outwards, odd numbers on the left.
    OddLeft,
    OddRight,
}

impl RowLabels {
    /// The series that `label` is of, and how many come before it there.
    pub(crate) fn of(label: &str) -> Option<(Self, usize)> {
        let series = match label.chars().next()? {
            '1'..='9' => return Some((Self::Numbers, usize::from(label.parse::<u16>().ok()?) - 1)),
            'A'..='Z' => Self::Letters,
            _ => Self::Iroha,
        };
        Some((series, (0..LONGEST_SERIES).position(|index| series.label(index) == label)?))
    }

    /// Empty once the series has ended.
    pub(crate) fn label(self, index: usize) -> String {
        match self {
            Self::Numbers => (index + 1).to_string(),
            Self::Iroha => IROHA.chars().skip(index).take(1).collect(),
            Self::Letters => {
                let before = if index < 26 { String::new() } else { self.label(index / 26 - 1) };
                format!("{before}{}", char::from(b'A' + (index % 26) as u8))
            }
        }
    }
}

impl Numbering {
    /// The number of the seat that is `index` from the left in a row of `count`.
    pub(crate) fn number(self, index: usize, count: usize) -> usize {
        let odd_seats = count.div_ceil(2);
        match self {
            Self::LeftToRight => index + 1,
            Self::RightToLeft => count - index,
            Self::OddLeft if index < odd_seats => 2 * (odd_seats - index) - 1,
            Self::OddLeft => 2 * (index - odd_seats + 1),
            Self::OddRight => Self::OddLeft.number(count - 1 - index, count),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_tells_its_series_and_its_place_there() {
        let known = [(RowLabels::Letters, 27), (RowLabels::Numbers, 9), (RowLabels::Iroha, 2)];
        assert_eq!(["AB", "10", "は"].map(RowLabels::of), known.map(Some));
        assert_eq!(["", "0", "Pit", "3列"].map(RowLabels::of), [None; 4]);
    }

    #[test]
    fn each_numbering_runs_its_own_way() {
        let row = |numbering: Numbering| [0, 1, 2, 3, 4].map(|index| numbering.number(index, 5));
        assert_eq!(row(Numbering::LeftToRight), [1, 2, 3, 4, 5]);
        assert_eq!(row(Numbering::RightToLeft), [5, 4, 3, 2, 1]);
        assert_eq!(row(Numbering::OddLeft), [5, 3, 1, 2, 4]);
        assert_eq!(row(Numbering::OddRight), [4, 2, 1, 3, 5]);
    }
}
