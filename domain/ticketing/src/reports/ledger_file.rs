//! The ledger as CSV, a part at a time.

use std::ops::Range;

use base::{
    Error, Result,
    actor::{Actor, Role},
    database,
    hall_time::{GivenTime, TimeZone},
    messages::{Language, Translated},
    msg, sheets,
    sheets::Cell,
};
use chrono::{DateTime, Days, TimeDelta, Utc};
use sqlx::PgPool;

use super::span::{parse_day, start_of};
use crate::{
    halls::{Place, hall},
    ledger::Tender,
    pricing::STANDARD,
};

/// Programs read these by position too, so a new one goes last.
const COLUMNS: [&str; 16] = [
    "id",
    "time",
    "reference",
    "kind",
    "cause",
    "amount",
    "due_change",
    "currency",
    "method",
    "performance_id",
    "performance",
    "seat",
    "type",
    "tax_rate",
    "staff",
    "payment_intent",
];

const AT_ONCE: i64 = 2_000;

pub struct LedgerFile {
    db: PgPool,
    language: Language,
    clock: TimeZone,
    times: Range<DateTime<Utc>>,
    /// Those that are still to be read. A sale that goes on meanwhile does not prolong the file.
    ids: Range<i64>,
}

impl LedgerFile {
    /// Each end is a day on the site's clock, a time, or empty for none. Both are included.
    pub async fn open(db: &PgPool, actor: Actor, from: &str, to: &str, language: Language) -> Result<Self> {
        actor.require(Role::Operator)?;
        let clock = hall::site_clock(db).await?;
        let start = moments("from", from, clock)?.map_or(DateTime::UNIX_EPOCH, |moments| moments.start);
        let end = moments("to", to, clock)?.map_or(DateTime::<Utc>::MAX_UTC, |moments| moments.end);
        if end <= start {
            return Err(Error::invalid("to", msg!("span-runs-backwards")));
        }
        let ids = sqlx::query!(
            r#"select coalesce(min(id), 0) as "start!", coalesce(max(id) + 1, 0) as "end!" from ledger
               where at >= $1 and at < $2"#,
            start,
            end,
        );
        let ids = ids.fetch_one(&mut *database::begin_search(db).await?).await?;
        Ok(Self { db: db.clone(), language, clock, times: start..end, ids: ids.start..ids.end })
    }

    pub fn header(&self) -> Result<Vec<u8>> {
        sheets::write_csv(COLUMNS.map(|column| self.language.say(msg!("ledger-column", column))), [])
    }

    /// None after the last.
    pub async fn next_part(&mut self) -> Result<Option<Vec<u8>>> {
        if self.ids.is_empty() {
            return Ok(None);
        }
        let end = self.ids.end.min(self.ids.start + AT_ONCE);
        let rows = sqlx::query!(
            r#"select ledger.id, at, reference, kind, cause, ledger.amount, due_change(ledger) as "due_change!",
                      ledger.currency, ledger.tender, ledger.performance_id, ledger.tax_rate,
                      case when show.id is not null then translated(title, title_translations) end as "title: Translated",
                      starts_at as "starts_at?", time_zone as "time_zone?",
                      seat.zone as "zone?", row_label as "row?", seat.number as "number?", ticket_type,
                      case when ticket.seat_id = seat.id and ticket.performance_id = performance.id
                           then entry_number end as entry_number,
                      account.name as "staff?", payment_intent
               from ledger join booking on booking.id = ledger.booking_id
                    left join performance on performance.id = ledger.performance_id
                    left join show on show.id = show_id
                    left join hall on hall.id = performance.hall_id
                    left join ticket on ticket.id = ticket_id
                    left join seat on seat.id = ledger.seat_id
                    left join payment on payment.id = payment_id
                    left join account on account.id = staff_id
               where ledger.id >= $1 and ledger.id < $2 and at >= $3 and at < $4 order by ledger.id"#,
            self.ids.start,
            end,
            self.times.start,
            self.times.end,
        );
        let rows = rows.fetch_all(&self.db).await?;
        self.ids.start = end;

        let worded = rows.iter().map(|row| {
            let time = row.time_zone.zip(row.starts_at).map(|(clock, start)| clock.at(start));
            let performance = row.title.as_ref().map(|title| msg!("title-and-time", title, time));
            let place = row.zone.clone().zip(row.row.clone()).zip(row.number.clone());
            let seat = place.map(|((zone, row), number)| Place::new(zone, row, number));
            let seat = seat.map(|seat| seat.entering(row.entry_number));
            (self.language.say(performance), self.language.say(seat))
        });
        let worded: Vec<_> = worded.collect();
        let lines = rows.iter().zip(&worded).map(|(row, (performance, seat))| {
            [
                Cell::Number(row.id),
                Cell::Figure(self.clock.at(row.at).rfc3339()),
                Cell::Text(&row.reference),
                Cell::Text(row.kind.name()),
                Cell::Text(row.cause.name()),
                Cell::Number(row.amount),
                Cell::Number(row.due_change),
                Cell::Text(row.currency.code()),
                Cell::Text(row.tender.map_or("", Tender::name)),
                Cell::Figure(row.performance_id.to_string()),
                Cell::Text(performance),
                Cell::Text(seat),
                Cell::Text(row.ticket_type.as_deref().unwrap_or(if seat.is_empty() { "" } else { STANDARD })),
                Cell::Figure(row.tax_rate.map(|rate| rate.percent().to_string()).unwrap_or_default()),
                Cell::Text(row.staff.as_deref().unwrap_or_default()),
                Cell::Text(row.payment_intent.as_deref().unwrap_or_default()),
            ]
        });
        sheets::continue_csv(lines).map(Some)
    }
}

/// All that a day or a time stands for. The file gives times to the second, so a time is that whole second.
fn moments(field: &'static str, typed: &str, clock: TimeZone) -> Result<Option<Range<DateTime<Utc>>>> {
    if let Ok(day) = parse_day(field, typed) {
        return Ok(day.map(|day| start_of(day, clock)..start_of(day + Days::new(1), clock)));
    }
    let given = GivenTime::parse(field, typed).map_err(|_| Error::invalid(field, msg!("not-a-day-or-time")))?;
    let time = given.resolve(field, clock)?.utc();
    let rest_of_second = TimeDelta::seconds(1) - TimeDelta::nanoseconds(time.timestamp_subsec_nanos().into());
    Ok(Some(time..time + rest_of_second))
}
