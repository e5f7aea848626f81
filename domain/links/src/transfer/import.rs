//! Taking in every row that can be taken, under its own code, and reporting each that cannot.

use std::collections::HashSet;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{self, Action},
    flags::Flag,
    hall_time::TimeZone,
    limits::{Caller, Limiter},
    msg, sheets,
    sheets::{Encoding, Wanted},
};
use sqlx::PgConnection;

use super::{
    Report, row,
    row::{COLUMNS, Reader},
};
use crate::{Addresses, Link, Links, create::SHORTENING, events::Kind, hosts::Rules, link, policy, screening, store};

const MAX_LINKS: usize = 100_000;
/// An import takes one token from the bucket, so it must not be a way round it.
const MAX_LINKS_FOR_CUSTOMERS: usize = 1_000;
/// One line can give a long address to many names, and each link has its own copy.
const MAX_TEXT_MB: usize = 40;
/// Links in one statement.
const BATCH: usize = 500;

/// Each link with the number of its line.
type Rows = Vec<(u64, Link)>;
/// To be told of after the commit, each with its code.
type Creations = Vec<(String, Kind)>;

impl Links {
    /// From CSV or xlsx. A time without an offset is on `clock`.
    pub async fn import(
        &self,
        limiter: &Limiter,
        caller: Caller,
        file: impl AsRef<[u8]> + Send + 'static,
        encoding: Encoding,
        clock: TimeZone,
    ) -> Result<Report> {
        let actor = caller.actor.ok_or(Error::SignedOut)?;
        policy::may_make(&self.db, Some(actor)).await?;
        self.flags.require(Flag::MakingLinks, || caller.key())?;
        limiter.take(SHORTENING, &caller.key()).await?;

        let ours = self.mint.addresses.clone();
        let (mut rows, mut report) = sheets::in_turn(move || read(file, encoding, clock, actor, &ours)).await?;

        // In one transaction, in order of code, so that two imports cannot deadlock.
        let mut tx = self.db.begin().await?;
        self.drop_forbidden(&mut tx, &mut rows, &mut report).await?;
        drop_repeats(&mut rows, &mut report);
        let mut creations = Creations::new();
        let (made, lost) = claim(&mut tx, rows, &mut creations).await?;
        let twins = sort_out(&mut tx, actor, lost, &made, &mut report).await?;
        let twins = claim_twins(&mut tx, actor, twins, &mut report, &mut creations).await?;
        report.imported = made.len() + twins;
        if report.imported > 0 {
            audit::Entry::new(Action::ImportedLinks, uuid::Uuid::nil(), msg!("count-links", count = report.imported))
                .record(&mut tx, actor)
                .await?;
        }
        tx.commit().await?;
        creations.into_iter().for_each(|(code, creation)| self.tell(&code, || creation));
        Ok(report)
    }

    async fn drop_forbidden(&self, tx: &mut PgConnection, rows: &mut Rows, report: &mut Report) -> Result<()> {
        let mut forbidden = HashSet::new();
        for rows in rows.chunks(BATCH) {
            let rules = Rules::covering(tx, rows.iter().map(|(_, link)| &link.target)).await?;
            for (line, link) in rows {
                if let Err(error) = rules.check(&self.mint.addresses, &link.target) {
                    report.refused.add(msg!("import-host-not-allowed"), *line, error.message());
                    forbidden.insert(*line);
                }
            }
        }
        rows.retain(|(line, _)| !forbidden.contains(line));
        Ok(())
    }
}

fn read(
    file: impl AsRef<[u8]>,
    encoding: Encoding,
    clock: TimeZone,
    actor: Actor,
    ours: &Addresses,
) -> Result<(Rows, Report)> {
    let wanted = Wanted {
        columns: COLUMNS,
        // No cell is cut, since a list of names that was would lose links unnoticed.
        max_cell: usize::MAX,
        max_lines: if actor.is(Role::Operator) { MAX_LINKS } else { MAX_LINKS_FOR_CUSTOMERS },
        has_dates: true,
        too_many: |most| Error::invalid("file", msg!("import-too-many-links", most)),
    };
    let table = match file.as_ref() {
        file if sheets::is_workbook(file) => sheets::read_xlsx(file, &wanted)?,
        file => sheets::read_csv(&encoding.decode(file)?, &wanted)?,
    };
    drop(file);

    let reader = Reader::new(&table.headings, actor, ours, clock);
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
                return Err(Error::invalid("file", msg!("import-too-much-text", most = MAX_TEXT_MB)));
            }
            rows.push((line.number, link));
        }
    }
    Ok((rows, report))
}

fn drop_repeats(rows: &mut Rows, report: &mut Report) {
    rows.sort_unstable_by(|(a_line, a), (b_line, b)| (a.code.spelling(), a_line).cmp(&(b.code.spelling(), b_line)));
    rows.dedup_by(|(line, link), (first_line, first)| {
        let repeats = link.code.spelling() == first.code.spelling();
        if repeats {
            let message = msg!("import-code-on-line", code = link.code.spelling(), line = first_line.to_string());
            report.refused.add(msg!("import-code-twice"), *line, message);
        }
        repeats
    });
}

/// Gives each free key to the first line that asks for it. Returns those keys, and the other rows.
async fn claim(tx: &mut PgConnection, mut rows: Rows, creations: &mut Creations) -> Result<(HashSet<String>, Rows)> {
    rows.sort_unstable_by(|(a_line, a), (b_line, b)| (a.code.key(), a_line).cmp(&(b.code.key(), b_line)));
    let mut made = HashSet::new();
    for rows in rows.chunks(BATCH) {
        let mut links: Vec<_> = rows.iter().map(|(_, link)| link.clone()).collect();
        links.dedup_by(|link, first| link.code.key() == first.code.key());
        let claimed = store::insert(tx, &links).await?;
        links.retain(|link| claimed.contains(link.code.key()));
        screening::queue(tx, &links).await?;
        creations.extend(links.iter().map(|link| (link.code.key().to_owned(), Kind::creation_of(link))));
        made.extend(claimed);
    }
    let mut unmatched: HashSet<_> = made.iter().map(String::as_str).collect();
    rows.retain(|(_, link)| !unmatched.remove(link.code.key()));
    Ok((made, rows))
}

/// Reports each row whose key is taken, and returns those that can be twins. A twin takes one spelling from the link
/// that has the key, so only someone who manages that link may bring it.
async fn sort_out(
    tx: &mut PgConnection,
    actor: Actor,
    lost: Rows,
    made: &HashSet<String>,
    report: &mut Report,
) -> Result<Rows> {
    let mut twins = Rows::new();
    for rows in lost.chunks(BATCH) {
        let codes: Vec<_> = rows.iter().map(|(_, link)| link.code.key().to_owned()).collect();
        let holders = link::by_code(&mut *tx, &codes).await?;
        for (line, link) in rows {
            match holders.get(link.code.key()).filter(|holder| holder.is_managed_by(actor)) {
                Some(holder) if holder.target == link.target && !made.contains(link.code.key()) => {
                    report.already_here += 1;
                }
                Some(holder) if holder.code.spelling() != link.code.spelling() => {
                    twins.push((*line, Link { code: link.code.as_twin(), ..link.clone() }));
                }
                _ => {
                    let message = msg!("import-this-code-taken", code = link.code.spelling());
                    report.refused.add(msg!("import-code-taken"), *line, message);
                }
            }
        }
    }
    Ok(twins)
}

/// Returns how many are new.
async fn claim_twins(
    tx: &mut PgConnection,
    actor: Actor,
    twins: Rows,
    report: &mut Report,
    creations: &mut Creations,
) -> Result<usize> {
    let names: Vec<_> = twins.iter().map(|(line, link)| (*line, link.code.clone())).collect();
    let (made, lost) = claim(tx, twins, creations).await?;
    sort_out(tx, actor, lost, &made, report).await?;
    for (line, code) in names.iter().filter(|(_, code)| made.contains(code.key())) {
        let message = msg!("import-exact-spelling", code = code.spelling());
        report.notes.add(msg!("import-twin"), *line, message);
    }
    let made = Vec::from_iter(made);
    store::introduce_twins(tx, &made).await?;
    Ok(made.len())
}
