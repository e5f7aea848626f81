//! One row of an export: ours, or Shlink's, Dub's, YOURLS's or Bitly's.

use std::collections::HashSet;

use base::{
    Error, Result,
    actor::Actor,
    hall_time::TimeZone,
    messages::Message,
    msg,
    sheets::{Column, Line},
    text,
};
use chrono::Utc;
use percent_encoding::percent_decode_str;

use super::{Findings, Report, time};
use crate::{Addresses, Code, Link, Status, Target, gate, link};

const WIDTH: usize = 15;

/// Each also has the headings that our export gives it in every language.
pub const COLUMNS: [Column; WIDTH] = [
    Column {
        names: &["url", "Destination URL", "longUrl", "target", "リンク先URL", "リンク先"], required: true
    },
    Column::optional(&["code", "shortCode", "source", "keyword", "コード"]),
    Column::optional(&["short_url", "Short link", "Link", "Bitlink", "短縮URL", "短縮リンク"]),
    Column::optional(&["Custom Link", "Custom Links", "custom_bitlinks", "Custom Bitlink"]),
    Column::optional(&["title", "タイトル"]),
    Column::optional(&["tags", "タグ"]),
    Column::optional(&["password_hash", "パスワードのハッシュ"]),
    Column::optional(&["max_visits", "アクセス回数の上限"]),
    Column::optional(&["visits_used", "使用済みの回数"]),
    Column::optional(&["status", "状態"]),
    Column::optional(&["permanent", "恒久リダイレクト"]),
    Column::optional(&["forward_query", "クエリの引き継ぎ"]),
    Column::optional(&["expires_at", "validUntil", "有効期限"]),
    Column::optional(&["created_at", "Date created", "timestamp", "created", "作成日時"]),
    Column::optional(&["clicks", "visits", "hits", "Engagements", "クリック数"]),
];

pub struct Reader<'a> {
    actor: Actor,
    ours: &'a Addresses,
    clock: TimeZone,
    /// For a file with no column that says so.
    forwards_queries: bool,
}

impl<'a> Reader<'a> {
    pub fn new(headings: &[Option<String>; WIDTH], actor: Actor, ours: &'a Addresses, clock: TimeZone) -> Self {
        let [url, code, short_url, .., forward_query, _, _, _] =
            headings.each_ref().map(|heading| heading.as_deref().map(text::search_key).unwrap_or_default());
        // Shlink and Dub pass a visitor's query on, and their exports do not mention it.
        let is_shlink = code == "shortcode" || (url == "longurl" && short_url == "shorturl");
        Self {
            actor,
            ours,
            clock,
            forwards_queries: forward_query.is_empty() && (is_shlink || short_url == "shortlink"),
        }
    }

    /// More than one where Bitly has given a link custom names too, since any may be in print.
    pub fn links(&self, line: &Line<WIDTH>, report: &mut Report) -> impl Iterator<Item = Link> + use<> {
        let mut codes = Vec::new();
        for (name, code) in names(&line.cells) {
            match code {
                Ok(code) => codes.push(code),
                Err(error) => {
                    let message = msg!("import-name-and-fault", name = format!("{name:.80}"), fault = error.message());
                    report.refused.add(msg!("import-bad-code"), line.number, message);
                }
            }
        }
        if names(&line.cells).next().is_none() {
            report.refused.add(msg!("import-bad-code"), line.number, msg!("import-no-code"));
        }
        let model = codes.first().and_then(|code| match self.essentials(code, &line.cells) {
            Ok(link) => Some(with_details(link, line, self.clock, &mut report.notes)),
            Err(error) => {
                let cause = match error {
                    Error::Invalid { field: "url", .. } => msg!("import-bad-address"),
                    Error::Invalid { field: "expires_at", .. } => msg!("import-bad-expiry"),
                    _ => msg!("import-bad-option"),
                };
                codes.iter().for_each(|_| report.refused.add(cause.clone(), line.number, error.message()));
                None
            }
        });
        codes.into_iter().enumerate().filter_map(move |(index, code)| {
            let model = model.clone()?;
            Some(Link { code, imported_clicks: if index == 0 { model.imported_clicks } else { 0 }, ..model })
        })
    }

    /// What decides where a link leads, or whether it does, must be readable.
    fn essentials(&self, code: &Code, cells: &[String; WIDTH]) -> Result<Link> {
        let [url, .., password_hash, max_visits, visits_used, status, permanent, forward_query, expires_at, _, _] =
            cells;
        let bad_expiry = |fault| Error::invalid("expires_at", msg!("import-expiry-fault", fault));
        Ok(Link {
            status: read_status(status, self.actor)?,
            permanent: flag(msg!("link-column-permanent"), permanent)?,
            forward_query: self.forwards_queries || flag(msg!("link-column-forward-query"), forward_query)?,
            expires_at: (!expires_at.is_empty())
                .then(|| time::parse(expires_at, self.clock).map_err(bad_expiry))
                .transpose()?,
            password_hash: read_hash(password_hash)?,
            max_visits: gate::cap(visits(max_visits)?)?,
            visits_used: visits(visits_used)?.filter(|_| !max_visits.is_empty()).unwrap_or(0),
            ..Link::new(code.clone(), Target::parse(&Target::with_scheme(url), self.ours)?, Some(self.actor.id))
        })
    }
}

/// A detail that cannot be read does not cost the link. It is left out, with a note.
fn with_details(mut link: Link, line: &Line<WIDTH>, clock: TimeZone, notes: &mut Findings) -> Link {
    let [_, _, _, _, title, tags, .., created_at, clicks] = &line.cells;
    let mut note = |cause, why| notes.add(cause, line.number, why);
    let shown = |cell: &str| format!("{cell:.40}");
    let past =
        |time| if time > Utc::now() { Err(msg!("cell-in-the-future", cell = shown(created_at))) } else { Ok(time) };
    match time::parse(created_at, clock).and_then(past) {
        Ok(time) => link.created_at = time,
        Err(_) if created_at.is_empty() => {}
        Err(why) => note(msg!("import-without-date"), why),
    }
    match count(clicks) {
        Some(count) => link.imported_clicks = count,
        None if clicks.is_empty() => {}
        None => note(msg!("import-without-clicks"), msg!("cell-not-a-count", cell = shown(clicks))),
    }
    let listed = tags.strip_prefix("[\"").or(tags.strip_prefix("['")).map(|list| list.replace(LIST_MARKS, ""));
    match link::tags(listed.as_deref().unwrap_or(if tags == "[]" { "" } else { tags })) {
        Ok(tags) => link.tags = tags,
        Err(_) => note(msg!("import-without-tags"), msg!("cell-bad-tags", cell = shown(tags))),
    }
    let title = text::one_line(title);
    link.title = title.chars().take(link::MAX_TITLE).collect::<String>().trim_end().to_owned();
    if link.title != title {
        note(msg!("import-title-cut"), msg!("cell-title-too-long", cell = shown(&title), most = link::MAX_TITLE));
    }
    link
}

/// Around a list that was written as JSON, and around its items.
const LIST_MARKS: [char; 4] = ['[', ']', '"', '\''];

/// Each name that a line gives its link, with its code. No code comes twice.
pub fn names(cells: &[String; WIDTH]) -> impl Iterator<Item = (&str, Result<Code>)> {
    let [_, code, short_url, custom, ..] = cells;
    let custom = custom.split(|sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '|'));
    let own = if code.is_empty() { short_url } else { code };
    let names = [own.as_str()].into_iter().chain(custom.map(|name| name.trim_matches(LIST_MARKS)));
    let mut seen = HashSet::new();
    (names.filter(|name| !name.is_empty()).map(|name| (name, code_in(name))))
        .filter(move |(_, code)| code.as_ref().map_or(true, |code| seen.insert(code.to_string())))
}

/// From "key", "/key/", "bit.ly/key" or "https://dub.sh/key".
fn code_in(name: &str) -> Result<Code> {
    let name = name.split_once("://").map_or(name, |(_, rest)| rest);
    let path = name.split_once('/').filter(|(host, _)| host.contains(['.', ':'])).map_or(name, |(_, path)| path);
    Code::imported(&percent_decode_str(path.trim_matches('/')).decode_utf8_lossy())
}

fn read_status(cell: &str, actor: Actor) -> Result<Status> {
    Ok(match text::search_key(cell).as_str() {
        // In Bitly, a hidden or archived link still redirects.
        "" | "active" | "有効" | "hidden" | "archived" => Status::Active,
        "malicious" | "悪質" if Status::Malicious.is_open_to(actor) => Status::Malicious,
        "disabled" | "無効" | "inactive" | "deleted" | "expired" | "malicious" | "悪質" => Status::Disabled,
        _ => {
            return Err(Error::invalid("status", msg!("cell-bad-link-status", cell = format!("{cell:.40}"))));
        }
    })
}

fn read_hash(cell: &str) -> Result<Option<String>> {
    match cell {
        "" => Ok(None),
        hash if accounts::password::is_like_ours(hash) => Ok(Some(hash.to_owned())),
        _ => Err(Error::invalid("file", msg!("cell-not-a-password-hash"))),
    }
}

fn visits(cell: &str) -> Result<Option<i64>> {
    let unreadable = || Error::invalid("file", msg!("cell-not-a-count", cell = format!("{cell:.40}")));
    (!cell.is_empty()).then(|| count(cell).ok_or_else(unreadable)).transpose()
}

fn flag(column: Message, cell: &str) -> Result<bool> {
    match text::search_key(cell).as_str() {
        "true" | "yes" | "はい" | "1" => Ok(true),
        "false" | "no" | "いいえ" | "0" | "" => Ok(false),
        _ => Err(Error::invalid("file", msg!("cell-not-a-flag", cell = format!("{cell:.40}"), column))),
    }
}

/// A whole number, however its thousands are grouped.
fn count(cell: &str) -> Option<i64> {
    let cell = text::narrow(cell);
    let cell = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(&cell);
    let groups: Vec<_> = cell.split([',', '.', ' ', '\'', '\u{202f}']).collect();
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse::<u32>().ok())?.map(i64::from)
}
