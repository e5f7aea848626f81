//! Reading the guests that staff paste from a spreadsheet, a mail or a document: one a line.

use accounts::Email;
use base::{Error, Result, messages::Message, msg, text};

use super::MAX_SEATS;

const MOST_FAULTS: usize = 20;
const NAME_HEADINGS: [&str; 9] = ["name", "names", "fullname", "guest", "guests", "氏名", "名前", "お名前", "招待者"];

const SEAT_HEADINGS: [&str; 8] = ["seats", "tickets", "count", "quantity", "枚数", "人数", "席数", "招待枚数"];
const SUMS: [&str; 4] = ["total", "subtotal", "合計", "小計"];
/// A title may stand above the headings, but not more lines than this.
const HEADINGS_WITHIN: usize = 10;

/// The places of the two columns that cannot be told by their look.
#[derive(Clone, Copy, Default)]
struct Columns {
    name: Option<usize>,
    seats: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Pasted {
    pub name: String,
    pub email: Option<Email>,
    pub note: Option<String>,
    pub seats: i32,
}

/// All of them, or a refusal that names the bad lines.
pub(super) fn read(typed: &str) -> Result<Vec<Pasted>> {
    let typed = typed.replace("\r\n", "\n");
    let lines = typed.split(['\n', '\r']).zip(1_usize..).filter(|(line, _)| line.contains(char::is_alphanumeric));
    let lines: Vec<_> = lines.map(|(line, number)| (number, line, cells(line))).collect();
    let mut top = lines.iter().take(HEADINGS_WITHIN).take_while(|(_, line, _)| !is_address(line)).enumerate();
    let (first, columns) = top.find_map(|(index, (.., cells))| Some((index, headings(cells)?))).unwrap_or_default();
    let (mut guests, mut faults) = (Vec::new(), Vec::new());
    for (number, line, cells) in lines[first..].iter().filter(|(.., cells)| headings(cells).is_none()) {
        match guest(cells, columns) {
            Ok(guest) => guests.push(guest),
            Err(error) => {
                let line = format!("{:.40}", text::one_line(line));
                faults.push(msg!("guests-bad-line", number, line, fault = error.message()));
            }
        }
    }
    match in_turn(faults) {
        Some(faults) => Err(Error::invalid("guests", msg!("guests-none-added", faults))),
        None if guests.is_empty() => Err(Error::invalid("guests", msg!("guests-none-given"))),
        None => Ok(guests),
    }
}

fn in_turn(mut faults: Vec<Message>) -> Option<Message> {
    let count = faults.len().saturating_sub(MOST_FAULTS);
    faults.truncate(MOST_FAULTS);
    faults.extend((count > 0).then(|| msg!("guests-more-bad-lines", count)));
    faults.into_iter().reduce(|first, then| msg!("guests-faults", first, then))
}

/// A spreadsheet puts tabs between cells, and then a comma is only a comma. So is one within quotes.
fn cells(line: &str) -> Vec<String> {
    let separators: &[char] = if line.contains('\t') { &['\t'] } else { &[',', '，', '、', ';'] };
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    for letter in line.chars() {
        match letter {
            '"' if is_quoted || cell.trim().is_empty() => is_quoted = !is_quoted,
            _ if !is_quoted && separators.contains(&letter) => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(letter),
        }
    }
    cells.push(cell);
    cells
}

fn headings(cells: &[String]) -> Option<Columns> {
    let among = |words: &[&str]| cells.iter().position(|cell| words.contains(&text::search_key(cell).as_str()));
    let columns = Columns { name: Some(among(&NAME_HEADINGS)?), seats: among(&SEAT_HEADINGS) };
    (!cells.iter().any(|cell| is_address(cell))).then_some(columns)
}

/// An address and a number are known by their look. Of the rest, the first is the name unless a heading says otherwise.
fn guest(cells: &[String], columns: Columns) -> Result<Pasted> {
    let refuse = |fault| Err(Error::invalid("guests", fault));
    let (mut texts, mut email, mut seats) = (Vec::new(), None, None);
    for (column, cell) in cells.iter().enumerate() {
        let mut rest = String::new();
        for word in cell.split_inclusive(is_beside_address) {
            let bare = word.trim_end_matches(is_beside_address);
            if !is_address(bare) {
                rest.push_str(word);
            } else if email.replace(Email::parse(bare)?).is_some() {
                return refuse(msg!("guests-two-addresses"));
            } else {
                rest = rest.trim_end_matches(is_beside_address).to_owned();
            }
        }
        let rest = rest.trim().trim_end_matches(';').to_owned();
        match count(&rest) {
            Some(_) if texts.is_empty() && columns.seats != Some(column) => {
                return refuse(msg!("guests-number-before-name"));
            }
            Some(count) if seats.is_some() || !(1..=MAX_SEATS).contains(&count) => {
                return refuse(msg!("guests-bad-seats", most = MAX_SEATS));
            }
            Some(count) => seats = Some(count),
            None if SUMS.contains(&text::search_key(&rest).as_str()) => return refuse(msg!("guests-sum")),
            None if rest.is_empty() && columns.name == Some(column) => {
                return refuse(msg!("text-missing", field = "name"));
            }
            None if rest.is_empty() => {}
            None if columns.seats == Some(column) => return refuse(msg!("guests-bad-seats", most = MAX_SEATS)),
            None if columns.name == Some(column) => texts.insert(0, rest),
            None => texts.push(rest),
        }
    }
    let mut texts = texts.into_iter();
    Ok(Pasted {
        name: text::line("name", &texts.next().unwrap_or_default(), 200)?,
        note: text::optional_line("note", &Vec::from_iter(texts).join(" · "), 200)?,
        email,
        seats: seats.unwrap_or(1),
    })
}

/// Not a handle such as @critic.
fn is_address(word: &str) -> bool {
    word.find(['@', '＠']).is_some_and(|at| at > 0)
}

fn is_beside_address(letter: char) -> bool {
    letter.is_whitespace() || "<>＜＞".contains(letter)
}

/// "2", "２名" and "+1" are all two.
fn count(cell: &str) -> Option<i32> {
    let cell = text::narrow(cell);
    let figure =
        cell.trim_end_matches(['名', '様', '人', '枚', '席']).trim_end_matches("seats").trim_end_matches("seat");
    Some(figure.trim().trim_end_matches(".0").parse::<i32>().ok()?.saturating_add(cell.starts_with('+').into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guests(typed: &str) -> Vec<String> {
        let line = |Pasted { name, email, note, seats }| {
            format!("{name}|{}|{}|{seats}", email.as_ref().map_or("", Email::as_str), note.unwrap_or_default())
        };
        read(typed).unwrap().into_iter().map(line).collect()
    }

    #[test]
    fn a_guest_is_read_however_the_line_was_written() {
        for (line, guest) in [
            ("Ann Lee", "Ann Lee|||1"),
            ("Ann Lee, Ann@Example.com, The Times, 2", "Ann Lee|ann@example.com|The Times|2"),
            ("Lee, Ann\tThe Times\t\tann@example.com\t+1", "Lee, Ann|ann@example.com|The Times|2"),
            ("\"Lee, Ann\" <ann@example.com>;", "Lee, Ann|ann@example.com||1"),
            ("Ann Lee ann@example.com, @annlee, critic", "Ann Lee|ann@example.com|@annlee · critic|1"),
            ("𠮷田　髙子＜ｔａｋａ＠ｅｘａｍｐｌｅ．ｊｐ＞、演劇新聞，２名", "𠮷田　髙子|taka@example.jp|演劇新聞|2"),
            ("<b>Ann</b>", "<b>Ann</b>|||1"),
        ] {
            assert_eq!(guests(line), [guest], "{line}");
        }
    }

    #[test]
    fn a_heading_says_which_column_has_the_name_and_empty_lines_are_nothing() {
        assert_eq!(guests("\r\n所属\t氏 名\t枚数\r\n\t\t\r\n演劇新聞\t山田\t2\r\n"), ["山田||演劇新聞|2"]);
        assert!(read("Name, Email\n\n").is_err());
        assert_eq!(guests("Press night\r---\rSeats;Name\r2.0;Ann\rSeats;Name\r1;Ben"), ["Ann|||2", "Ben|||1"]);
        for line in ["Total,,3", "Ann,Radio,about 2", ",Radio,2"] {
            assert!(read(&format!("Name,Affiliation,Seats\n{line}")).is_err(), "{line}");
        }
    }

    #[test]
    fn each_bad_line_is_named() {
        let typed =
            "Ann\n\nBen, ben@example\ncho@example.com\nDai, 21\n1, Emi\nFay <a@example.com>; Gil <b@example.com>";
        let refusal = read(typed).unwrap_err().to_string();
        let named: Vec<_> = (1..=7).filter(|number| refusal.contains(&format!("Line {number} "))).collect();
        assert_eq!(named, [3, 4, 5, 6, 7], "{refusal}");
    }
}
