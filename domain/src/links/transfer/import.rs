//! Taking in every row that can be taken, under its own code, and reporting each that cannot.

use std::collections::HashSet;

use sqlx::PgConnection;

use super::{
    Report,
    row::{self, COLUMNS, Reader},
};
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    limits::{Caller, Limiter},
    links::{Addresses, Link, Links, create::SHORTENING, hosts::Rules, link, policy, screening, store},
    sheets::{self, Encoding, Wanted},
    text,
};

const MAX_LINKS: usize = 100_000;
/// An import takes one token from the bucket, so it must not be a way round it.
const MAX_LINKS_FOR_CUSTOMERS: usize = 1_000;
/// One line can give a long address to many names, and each link has its own copy.
const MAX_TEXT_MB: usize = 40;
/// Links in one statement.
const BATCH: usize = 500;

/// Each link with the number of its line.
type Rows = Vec<(u64, Link)>;

impl Links {
    /// From CSV or xlsx.
    pub async fn import(
        &self,
        limiter: &Limiter,
        caller: Caller,
        file: impl AsRef<[u8]> + Send + 'static,
        encoding: Encoding,
    ) -> Result<Report> {
        let actor = caller.actor.ok_or(Error::SignedOut)?;
        policy::may_make(&self.db, Some(actor)).await?;
        limiter.take(SHORTENING, &caller.key()).await?;

        let ours = self.mint.addresses.clone();
        let (mut rows, mut report) = sheets::in_turn(move || read(file, encoding, actor, &ours)).await?;

        // In one transaction, in order of code, so that two imports cannot deadlock.
        let mut tx = self.db.begin().await?;
        self.drop_forbidden(&mut tx, &mut rows, &mut report).await?;
        rows.sort_unstable_by(|(a_line, a), (b_line, b)| (a.code.key(), a_line).cmp(&(b.code.key(), b_line)));
        rows.dedup_by(|(line, link), (first_line, first)| {
            let repeats = link.code.key() == first.code.key();
            if repeats {
                let message = format!(
                    "The code “{}” is already on line {first_line}. Case does not tell codes apart.",
                    link.code
                );
                report.refused.add("The code is in the file twice", *line, message);
            }
            repeats
        });
        for rows in rows.chunks(BATCH) {
            claim(&mut tx, actor, rows, &mut report).await?;
        }
        if report.imported > 0 {
            audit::Entry::new("Imported links", uuid::Uuid::nil(), text::count(report.imported, "link"))
                .record(&mut tx, actor)
                .await?;
        }
        tx.commit().await?;
        Ok(report)
    }

    async fn drop_forbidden(&self, tx: &mut PgConnection, rows: &mut Rows, report: &mut Report) -> Result<()> {
        let mut forbidden = HashSet::new();
        for rows in rows.chunks(BATCH) {
            let rules = Rules::covering(tx, rows.iter().map(|(_, link)| &link.target)).await?;
            for (line, link) in rows {
                if let Err(error) = rules.check(&self.mint.addresses, &link.target) {
                    report.refused.add("The host is not allowed", *line, error);
                    forbidden.insert(*line);
                }
            }
        }
        rows.retain(|(line, _)| !forbidden.contains(line));
        Ok(())
    }
}

fn read(file: impl AsRef<[u8]>, encoding: Encoding, actor: Actor, ours: &Addresses) -> Result<(Rows, Report)> {
    let wanted = Wanted {
        columns: COLUMNS,
        // No cell is cut, since a list of names that was would lose links unnoticed.
        max_cell: usize::MAX,
        max_lines: if actor.is(Role::Operator) { MAX_LINKS } else { MAX_LINKS_FOR_CUSTOMERS },
        has_dates: true,
        too_many: |most| too_much(&text::count(most, "link")),
    };
    let table = match file.as_ref() {
        file if sheets::is_workbook(file) => sheets::read_xlsx(file, &wanted)?,
        file => sheets::read_csv(&encoding.decode(file)?, &wanted)?,
    };
    drop(file);

    let reader = Reader::new(&table.headings, actor, ours);
    let (mut rows, mut report) = (Rows::new(), Report { ignored: table.ignored, ..Report::default() });
    let (mut names, mut bytes) = (0, 0);
    for line in table.lines {
        names += row::names(&line.cells).count().max(1);
        if names > wanted.max_lines {
            return Err((wanted.too_many)(wanted.max_lines));
        }
        for link in reader.links(&line, &mut report) {
            bytes += link.target.as_str().len()
                + link.title.len()
                + link.tags.iter().map(|tag| tag.len() + 32).sum::<usize>();
            if bytes > MAX_TEXT_MB * 1024 * 1024 {
                return Err(too_much(&format!("{MAX_TEXT_MB} MB of addresses, titles and tags")));
            }
            rows.push((line.number, link));
        }
    }
    Ok((rows, report))
}

fn too_much(limit: &str) -> Error {
    Error::invalid("file", format!("One file can have at most {limit}. Split it."))
}

/// A link that is here already stays as it is.
async fn claim(tx: &mut PgConnection, actor: Actor, rows: &[(u64, Link)], report: &mut Report) -> Result<()> {
    let links: Vec<_> = rows.iter().map(|(_, link)| link.clone()).collect();
    let claimed = store::insert(tx, &links).await?;
    report.imported += claimed.len();
    screening::queue(tx, links.iter().filter(|link| claimed.contains(link.code.key()))).await?;

    let lost: Vec<_> = rows.iter().filter(|(_, link)| !claimed.contains(link.code.key())).collect();
    let codes: Vec<_> = lost.iter().map(|(_, link)| link.code.key().to_owned()).collect();
    let holders = link::by_code(&mut *tx, &codes).await?;
    for (line, link) in lost {
        match holders.get(link.code.key()) {
            Some(holder) if holder.target == link.target && holder.is_managed_by(actor) => report.already_here += 1,
            _ => report.refused.add("The code is taken", *line, format!("The code “{}” is taken.", link.code)),
        }
    }
    Ok(())
}
