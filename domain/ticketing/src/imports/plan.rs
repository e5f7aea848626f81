//! What importing a sheet would do, line by line.

use std::collections::{BTreeSet, HashMap};

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, ChannelId, PerformanceId},
    messages::{Language, ToValue, Value},
    money::Money,
    msg, secret, sheets, site_settings,
};
use sqlx::{PgConnection, PgPool};

use super::{
    Refused, Sheet, Ticket,
    dates::Calendar,
    earlier::Earlier,
    entry::{self, Entry, Grouped},
    faulty,
    house::House,
    seat_names::SeatNames,
};
use crate::{orders::order::Guest, programme::performance};

/// In one import.
pub const MAX_TICKETS: usize = 20_000;

/// Each line of the sheet is in exactly one of its three lists.
#[derive(Debug, Default)]
pub struct Plan {
    pub new: Vec<NewBooking>,
    pub known: Vec<Known>,
    pub refused: Vec<Refused>,
    /// The headings of the columns that were not read.
    pub ignored: Vec<Value>,
}

#[derive(Debug)]
pub struct NewBooking {
    pub lines: Vec<u64>,
    pub date: PerformanceId,
    /// Its title and time.
    pub performance: Value,
    pub tickets: Vec<Ticket>,
    pub total: Money,
    pub paid: Money,
    /// Once it has been written.
    pub id: Option<BookingId>,
    pub(super) guest: Guest,
    pub(super) channel: Option<ChannelId>,
    pub(super) old_reference: Option<String>,
    pub(super) contents: String,
    pub(super) likeness: Vec<String>,
}

/// An earlier import made a booking of just these lines.
#[derive(Debug)]
pub struct Known {
    pub lines: Vec<u64>,
    pub id: BookingId,
}

impl NewBooking {
    pub fn name(&self) -> &str {
        &self.guest.name
    }

    pub fn reading(&self) -> Option<&str> {
        self.guest.reading.as_deref()
    }

    pub fn email(&self) -> Option<&str> {
        self.guest.email.as_ref().map(|email| email.as_str())
    }

    pub fn phone(&self) -> Option<&str> {
        self.guest.phone.as_deref()
    }

    pub fn has_reference(&self) -> bool {
        self.old_reference.is_some()
    }

    fn of(entry: &Entry, house: &mut House, names: &SeatNames, language: Language) -> Result<Self, Refused> {
        entry.require_clear_lines()?;
        let refused = |error| entry.lines[0].refused(error);
        let guest = entry.guest(language).map_err(refused)?;
        let channel = house.cast_member(entry.first(|line| &line.cast)).map_err(refused)?;
        let (tickets, paid) = house.seat(names, entry)?;
        let amounts = [tickets.iter().map(|ticket| ticket.price).sum::<i64>(), paid];
        let [total, paid] = amounts.map(|minor| house.performance.currency.amount(minor));
        if paid.minor > total.minor {
            return Err(refused(faulty(msg!("booking-import-overpaid", paid, total))));
        }
        house.give(&tickets);
        Ok(Self {
            lines: entry.numbers(),
            date: entry.date,
            performance: house.performance.to_value(),
            id: None,
            old_reference: entry.reference.clone(),
            contents: entry.contents(),
            likeness: entry.likeness(),
            tickets,
            total,
            paid,
            guest,
            channel,
        })
    }
}

/// It locks nothing, so a seat may be sold before the sheet is imported.
pub async fn preview(db: &PgPool, actor: Actor, sheet: Sheet) -> Result<Plan> {
    actor.require(Role::Operator)?;
    let mut db = db.acquire().await?;
    Draft::of(&mut db, sheet).await?.plan(&mut db, actor).await
}

/// A sheet whose lines have their dates.
pub(super) struct Draft {
    lines: Grouped,
    ignored: Vec<Value>,
}

impl Draft {
    pub async fn of(db: &mut PgConnection, Sheet { lines, ignored }: Sheet) -> Result<Self> {
        let calendar = Calendar::load(db).await?;
        Ok(Self { lines: sheets::in_turn(move || Ok(entry::group(lines, &calendar))).await?, ignored })
    }

    pub fn dates(&self) -> Vec<PerformanceId> {
        Vec::from_iter(BTreeSet::from_iter(self.lines.entries.iter().map(|entry| entry.date)))
    }

    pub async fn plan(self, db: &mut PgConnection, actor: Actor) -> Result<Plan> {
        let mut houses = HashMap::new();
        for performance in performance::load_many(&mut *db, &self.dates()).await? {
            houses.insert(performance.id, House::load(db, actor, performance).await?);
        }
        let entries = self.lines.entries.iter().chain(self.lines.ended.iter().map(|(entry, _)| entry));
        let earlier = Earlier::load(&mut *db, &Vec::from_iter(entries)).await?;
        let language = site_settings::load(db).await?.language;
        sheets::in_turn(move || self.fill(houses, earlier, language)).await
    }

    fn fill(
        self,
        mut houses: HashMap<PerformanceId, House>,
        mut earlier: Vec<Earlier>,
        language: Language,
    ) -> Result<Plan> {
        let Self { lines: Grouped { entries, ended, refused, unplaced }, ignored } = self;
        let mut plan = Plan { refused, ignored, ..Plan::default() };
        let (mut names, mut in_doubt) = (HashMap::new(), HashMap::new());
        for house in houses.values_mut() {
            let names = names.entry(house.layout.key).or_insert_with(|| SeatNames::of(house.layout.clone()));
            let in_doubt = in_doubt.entry(house.layout.key).or_insert_with(|| house.named_by(names, &unplaced));
            house.set_aside(in_doubt);
        }
        for entry in &entries {
            let house = houses.get_mut(&entry.date).ok_or_else(PerformanceId::not_found)?;
            house.set_aside(&house.named_by(&names[&house.layout.key], &entry.lines));
        }
        let mut tickets = 0;
        for (entry, earlier) in entries.iter().zip(Earlier::matched(&mut earlier, entries.iter())) {
            let house = houses.get_mut(&entry.date).ok_or_else(PerformanceId::not_found)?;
            let names = &names[&house.layout.key];
            let outcome = match earlier {
                Some(earlier) if earlier.was_made_of_just(entry) => {
                    plan.known.push(Known { lines: entry.numbers(), id: earlier.id });
                    continue;
                }
                Some(Earlier { reference, .. }) => {
                    Err(Refused { line: entry.lines[0].number, cause: msg!("booking-import-differs", reference) })
                }
                None => NewBooking::of(entry, house, names, language),
            };
            match outcome {
                Ok(booking) => {
                    tickets += booking.tickets.len();
                    plan.new.push(booking);
                }
                Err(refused) => {
                    plan.refused.extend(entry.lines_refused_with(refused.line).into_iter().chain([refused]))
                }
            }
            if tickets > MAX_TICKETS {
                return Err(faulty(msg!("booking-import-too-many-tickets", most = MAX_TICKETS)));
            }
        }
        let imported = Earlier::matched(&mut earlier, ended.iter().map(|(entry, _)| entry));
        plan.refused.extend(ended.into_iter().zip(imported).map(|((_, refused), imported)| match imported {
            Some(Earlier { is_live: true, reference, .. }) => {
                Refused { cause: msg!("booking-import-ended-but-live", reference), ..refused }
            }
            _ => refused,
        }));
        plan.refused.sort_by_key(|refused| refused.line);
        Ok(plan)
    }
}

impl Plan {
    /// Changes with which lines are taken, and at what price. The seats that are chosen for a line may change freely.
    pub fn edition(&self) -> String {
        let bookings = self.new.iter().map(|new| (&new.lines, new.date, new.total.minor, new.paid.minor));
        secret::digest(&format!("{:?}", Vec::from_iter(bookings)))
    }
}
