//! Taking in every row that can be taken, under its own code, and reporting each that cannot.

use std::collections::{HashMap, HashSet};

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

use super::{
    Report, row,
    row::{COLUMNS, Reader},
};
use crate::{Addresses, Link, Links, create::SHORTENING, events::Kind, link, store::Revision};

const MAX_LINKS: usize = 100_000;
/// An import takes one token from the bucket, so it must not be a way round it.
const MAX_LINKS_FOR_CUSTOMERS: usize = 1_000;
/// One line can give a long address to many names, and each link has its own copy.
const MAX_TEXT_MB: usize = 40;
/// Links in one lookup.
const BATCH: usize = 500;

/// Each link with the number of its line.
type Rows = Vec<(u64, Link)>;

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
        self.require_maker(Some(actor)).await?;
        self.flags.require(Flag::MakingLinks, || caller.key())?;
        limiter.take(SHORTENING, &caller.key()).await?;

        let ours = self.generator.addresses.clone();
        let (mut rows, mut report) = sheets::in_turn(move || read(file, encoding, clock, actor, &ours)).await?;

        self.drop_forbidden(&mut rows, &mut report).await?;
        drop_repeats(&mut rows, &mut report);
        let (made, lost) = self.claim_rows(rows).await?;
        let twins = self.sort_out(actor, lost, &made, &mut report).await?;
        report.imported = made.len() + self.claim_twins(actor, twins, &mut report).await?;
        if report.imported > 0 {
            audit::Entry::new(Action::ImportedLinks, uuid::Uuid::nil(), msg!("count-links", count = report.imported))
                .record(&mut *self.db.acquire().await?, actor)
                .await?;
        }
        Ok(report)
    }

    async fn drop_forbidden(&self, rows: &mut Rows, report: &mut Report) -> Result<()> {
        let mut forbidden = HashSet::new();
        for rows in rows.chunks(BATCH) {
            let targets = Vec::from_iter(rows.iter().map(|(_, link)| &link.target));
            let rules = self.rules_for(&targets).await?;
            for (line, link) in rows {
                if let Err(error) = rules.check(&self.generator.addresses, &link.target) {
                    report.refused.add(msg!("import-host-not-allowed"), *line, error.message());
                    forbidden.insert(*line);
                }
            }
        }
        rows.retain(|(line, _)| !forbidden.contains(line));
        Ok(())
    }

    /// Gives each free key to the first line that asks for it. Returns those keys, and the other rows.
    async fn claim_rows(&self, mut rows: Rows) -> Result<(HashSet<String>, Rows)> {
        rows.sort_unstable_by(|(a_line, a), (b_line, b)| (a.code.key(), a_line).cmp(&(b.code.key(), b_line)));
        let mut firsts = Vec::from_iter(rows.iter().map(|(_, link)| link));
        firsts.dedup_by_key(|link| link.code.key().to_owned());
        let made = self.stores.ask(|store| store.import(&firsts)).await?;
        for link in firsts.iter().filter(|link| made.contains(link.code.key())) {
            self.tell(link.code.key(), || Kind::creation_of(link));
        }
        let mut unmatched: HashSet<_> = made.iter().map(String::as_str).collect();
        rows.retain(|(_, link)| !unmatched.remove(link.code.key()));
        Ok((made, rows))
    }

    /// Reports each row whose key is taken, and returns those that can be twins. A twin takes one spelling from the
    /// link that has the key, so only someone who manages that link may bring it.
    async fn sort_out(&self, actor: Actor, lost: Rows, made: &HashSet<String>, report: &mut Report) -> Result<Rows> {
        let mut twins = Rows::new();
        for rows in lost.chunks(BATCH) {
            let mut keys = Vec::from_iter(rows.iter().map(|(_, link)| link.code.key().to_owned()));
            keys.dedup();
            let holders = link::by_key(self.load(&keys).await?);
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
    async fn claim_twins(&self, actor: Actor, twins: Rows, report: &mut Report) -> Result<usize> {
        let names: Vec<_> = twins.iter().map(|(line, link)| (*line, link.code.clone())).collect();
        let (made, lost) = self.claim_rows(twins).await?;
        self.sort_out(actor, lost, &made, report).await?;
        let mut holders = HashMap::new();
        for (line, code) in &names {
            let is_new = made.contains(code.key());
            *holders.entry(code.spelling().to_lowercase()).or_default() |= is_new;
            if is_new {
                report.notes.add(msg!("import-twin"), *line, msg!("import-exact-spelling", code = code.spelling()));
            }
        }
        // Also one that has twins already, since a CDN may have kept its redirect under the new spelling.
        let marked = |link: &Link| {
            let is_due = !link.has_twins || holders.get(link.code.key()) == Some(&true);
            is_due.then(|| Revision::of(link, Link { has_twins: true, ..link.clone() }))
        };
        for keys in Vec::from_iter(holders.keys().cloned()).chunks(BATCH) {
            self.revise(self.load(keys).await?, marked).await?;
        }
        Ok(made.len())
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
