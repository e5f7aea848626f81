//! One row of an export: ours, or Shlink's, Dub's, YOURLS's or Bitly's.

use chrono::Utc;
use percent_encoding::percent_decode_str;

use super::time;
use crate::{
    Error, Result,
    actor::Actor,
    links::{Addresses, Code, Link, Status, Target, link},
    sheets::Column,
    text,
};

pub const COLUMNS: [Column; 12] = [
    Column { names: &["url", "Destination URL", "longUrl", "target"], required: true },
    Column::optional(&["code", "shortCode", "source", "keyword"]),
    Column::optional(&["short_url", "Short link", "Link", "Bitlink"]),
    Column::optional(&["Custom Link", "Custom Links"]),
    Column::optional(&["title"]),
    Column::optional(&["tags"]),
    Column::optional(&["status"]),
    Column::optional(&["permanent"]),
    Column::optional(&["forward_query"]),
    Column::optional(&["expires_at", "validUntil"]),
    Column::optional(&["created_at", "Date created"]),
    Column::optional(&["clicks", "visits", "hits", "Engagements"]),
];

pub struct Row {
    /// More than one where Bitly has given a link custom names too, since any may be in print.
    pub links: Vec<Link>,
    pub refused: Vec<String>,
    pub notes: Vec<String>,
}

/// What decides where a link leads, or whether it does, must be readable. A date of creation, a
/// count or a list of tags that is not is left out, with a note.
pub fn read(cells: &[String; 12], actor: Actor, ours: &Addresses) -> Result<Row> {
    let [url, code, short_url, custom, title, tags, status, permanent, forward_query, expires_at, created_at, clicks] =
        cells;
    let names =
        [if code.is_empty() { short_url } else { code }.as_str()].into_iter().chain(custom.split([',', '|', ' ']));
    let (mut codes, mut refused, mut notes) = (Vec::<Code>::new(), Vec::new(), Vec::new());
    for name in names.filter(|name| !name.is_empty()) {
        match code_in(name) {
            Ok(code) if codes.iter().all(|known| known.key() != code.key()) => codes.push(code),
            Ok(_) => {}
            Err(cause) => refused.push(format!("“{name:.80}”: {cause}")),
        }
    }
    let Some(first) = codes.first() else {
        return Err(Error::invalid(
            "code",
            refused.pop().unwrap_or_else(|| "There is no code or short link.".to_owned()),
        ));
    };

    let mut note = |what: &str, cell: &str| {
        notes
            .extend((!cell.is_empty()).then(|| format!("The {what} “{cell:.40}” could not be read, and was left out.")))
    };
    let created_at = time::parse(created_at).ok().filter(|time| *time <= Utc::now()).unwrap_or_else(|| {
        note("date of creation", created_at);
        Utc::now()
    });
    let clicks = count(clicks).unwrap_or_else(|| {
        note("number of clicks", clicks);
        0
    });
    let tags = link::tags(tags).unwrap_or_else(|_| {
        note("list of tags", tags);
        Vec::new()
    });
    let bad_expiry = |why| Error::invalid("expires_at", format!("The expiry “{expires_at:.40}” {why}."));
    let model = Link {
        status: read_status(status, actor)?,
        permanent: flag("permanent", permanent)?,
        forward_query: flag("forward_query", forward_query)?,
        expires_at: (!expires_at.is_empty()).then(|| time::parse(expires_at).map_err(bad_expiry)).transpose()?,
        title: link::title(&title.chars().take(link::MAX_TITLE).collect::<String>())?,
        tags,
        created_at,
        ..Link::new(first.clone(), Target::parse(&Target::with_scheme(url), ours)?, Some(actor.id))
    };
    let links = codes.into_iter().enumerate().map(|(index, code)| Link {
        code,
        clicks: if index == 0 { clicks } else { 0 },
        ..model.clone()
    });
    Ok(Row { links: links.collect(), refused, notes })
}

/// From "key", "/key/", "bit.ly/key" or "https://dub.sh/key".
fn code_in(name: &str) -> Result<Code> {
    let name = name.split_once("://").map_or(name, |(_, rest)| rest);
    let path = name.split_once('/').filter(|(host, _)| host.contains(['.', ':'])).map_or(name, |(_, path)| path);
    Code::alias(&percent_decode_str(path.trim_matches('/')).decode_utf8_lossy())
}

fn read_status(cell: &str, actor: Actor) -> Result<Status> {
    Ok(match text::search_key(cell).as_str() {
        // In Bitly, a hidden or archived link still redirects.
        "" | "active" | "hidden" | "archived" => Status::Active,
        "malicious" if Status::Malicious.is_open_to(actor) => Status::Malicious,
        "disabled" | "inactive" | "deleted" | "expired" | "malicious" => Status::Disabled,
        _ => {
            return Err(Error::invalid("status", format!("The status “{cell:.40}” is not active or disabled.")));
        }
    })
}

fn flag(column: &'static str, cell: &str) -> Result<bool> {
    match text::search_key(cell).as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" | "" => Ok(false),
        _ => Err(Error::invalid(column, format!("“{cell:.40}” under {column} is not true or false."))),
    }
}

/// A whole number, however its thousands are grouped.
fn count(cell: &str) -> Option<i64> {
    let cell = text::narrow(cell);
    let cell = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(&cell);
    let groups: Vec<_> = cell.split([',', '.', ' ', '\'', '\u{202f}']).collect();
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse::<u32>().ok())?.map(i64::from)
}
