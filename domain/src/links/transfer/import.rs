//! Taking in every row that can be taken, under its own code, and reporting each that cannot.

use super::row::{self, COLUMNS};
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    limits::{Caller, Limiter},
    links::{Link, Links, MAX_TARGET_BYTES, create::SHORTENING, hosts::Rules, link, policy, screening, store},
    sheets::{self, Encoding, Wanted},
    text,
};

const MAX_ROWS: usize = 100_000;
/// An import takes one token from the bucket, so it must not be a way round it.
const MAX_ROWS_FOR_CUSTOMERS: usize = 1_000;

#[derive(Debug, Default)]
pub struct Report {
    pub imported: usize,
    /// The same code with the same target, so importing a file twice does no harm.
    pub already_here: usize,
    /// Each is a line's number and why it was not taken.
    pub refused: Vec<(u64, String)>,
    /// Lines that were taken without one of their details.
    pub notes: Vec<(u64, String)>,
}

impl Links {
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
        let (rows, mut report) = tokio::task::spawn_blocking(move || {
            let mut report = Report::default();
            let table = sheets::read_csv(&encoding.decode(file.as_ref())?, &wanted(actor))?;
            let mut rows = Vec::new();
            for line in table.lines {
                match row::read(&line.cells, actor, &ours) {
                    Ok(row) => {
                        rows.extend(row.links.into_iter().map(|link| (line.number, link)));
                        report.notes.extend(row.notes.into_iter().map(|note| (line.number, note)));
                        report.refused.extend(row.refused.into_iter().map(|cause| (line.number, cause)));
                    }
                    Err(cause) => report.refused.push((line.number, cause.to_string())),
                }
            }
            Ok::<_, Error>((rows, report))
        })
        .await
        .map_err(Error::internal)??;

        self.take(actor, rows, &mut report).await?;
        report.refused.sort();
        Ok(report)
    }

    /// In one transaction, in order of code, so that two imports cannot deadlock.
    async fn take(&self, actor: Actor, mut rows: Vec<(u64, Link)>, report: &mut Report) -> Result<()> {
        let mut tx = self.db.begin().await?;
        let rules = Rules::covering(&mut tx, rows.iter().map(|(_, link)| &link.target)).await?;
        rows.retain(|(line, link)| {
            let allowed = rules.check(&self.mint.addresses, &link.target);
            allowed.map_err(|cause| report.refused.push((*line, cause.to_string()))).is_ok()
        });
        rows.sort_by(|(a_line, a), (b_line, b)| (a.code.key(), a_line).cmp(&(b.code.key(), b_line)));
        rows.dedup_by(|(line, link), (first_line, first)| {
            let repeats = link.code.key() == first.code.key();
            if repeats {
                report.refused.push((
                    *line,
                    format!(
                        "The code “{}” is already on line {first_line}. Case does not tell codes apart.",
                        link.code
                    ),
                ));
            }
            repeats
        });

        for rows in rows.chunks(2_000) {
            let links: Vec<_> = rows.iter().map(|(_, link)| link.clone()).collect();
            let claimed = store::insert(&mut tx, &links).await?;
            report.imported += claimed.len();
            screening::queue(&mut tx, links.iter().filter(|link| claimed.contains(link.code.key()))).await?;

            let lost: Vec<_> = rows.iter().filter(|(_, link)| !claimed.contains(link.code.key())).collect();
            let codes: Vec<_> = lost.iter().map(|(_, link)| link.code.key().to_owned()).collect();
            let holders = link::by_code(&mut *tx, &codes).await?;
            for (line, link) in lost {
                match holders.get(link.code.key()) {
                    Some(holder) if holder.target == link.target && holder.is_managed_by(actor) => {
                        report.already_here += 1
                    }
                    _ => report.refused.push((*line, format!("The code “{}” is taken.", link.code))),
                }
            }
        }
        if report.imported > 0 {
            audit::Entry::new("Imported links", uuid::Uuid::nil(), text::count(report.imported, "link"))
                .record(&mut tx, actor)
                .await?;
        }
        Ok(tx.commit().await?)
    }
}

fn wanted(actor: Actor) -> Wanted<{ COLUMNS.len() }> {
    Wanted {
        columns: COLUMNS,
        // With room to spare, because a cell is trimmed after it is cut.
        max_cell: 2 * MAX_TARGET_BYTES,
        max_lines: if actor.is(Role::Operator) { MAX_ROWS } else { MAX_ROWS_FOR_CUSTOMERS },
        too_many: |most| {
            Error::invalid("file", format!("One file can have at most {}. Split it.", text::count(most, "link")))
        },
    }
}
