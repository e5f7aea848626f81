//! One performance as a sheet fills it: the seats and prices that each line gets. Nothing here decides a sale.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use base::{
    Result,
    actor::Actor,
    ids::{ChannelId, SeatId},
    messages::Language,
    msg, text,
};
use sqlx::PgConnection;

use super::{Refused, cells, entry::Entry, faulty, seat_names::SeatNames, sheet::Line};
use crate::{
    cast,
    halls::{Found, Layout, Party, Place, Seat, Vacancy},
    orders::{
        policy::Policy,
        usage::{Demand, Usage},
    },
    pricing::STANDARD,
    programme::Performance,
    stock::{Availability, SeatStatus},
};

#[derive(Debug)]
pub struct Ticket {
    pub place: Place,
    /// Staff often block what was sold elsewhere, so a line that names such a seat gets it.
    pub was_blocked: bool,
    pub(super) seat: SeatId,
    /// None: standard.
    pub(super) kind: Option<String>,
    pub(super) price: i64,
    line: u64,
}

pub(super) struct House {
    /// With its advance prices, also on the day.
    pub performance: Performance,
    pub layout: Arc<Layout>,
    zones: Vec<String>,
    availability: Availability,
    usage: Usage,
    cast: Vec<cast::Member>,
    /// Seats that any line names, a refused one too. They are not chosen for a line that names none.
    named: HashSet<SeatId>,
    /// With the line that has each.
    given: HashMap<SeatId, u64>,
    given_types: Vec<String>,
}

fn demand<'a>(types: impl IntoIterator<Item = &'a String>) -> Demand<'a> {
    Demand { code: None, presale: None, types: types.into_iter().map(String::as_str).collect(), customer: None }
}

impl House {
    pub async fn load(db: &mut PgConnection, actor: Actor, mut performance: Performance) -> Result<Self> {
        let tariff = &mut performance.terms.tariff;
        tariff.on_the_day.clear();
        tariff.ticket_types.iter_mut().for_each(|each| each.on_the_day.clear());
        let layout = performance.layout_within(db).await?;
        let zones = BTreeSet::from_iter(layout.plan.seats().iter().map(|seat| &seat.place.zone));
        let zones = zones.into_iter().cloned().collect();
        let every_type = demand(performance.terms.tariff.ticket_types.iter().map(|each| &each.name));
        Ok(Self {
            usage: every_type.read(db, &performance).await?,
            availability: Availability::of(&mut *db, &performance).await?,
            cast: cast::of_show(&mut *db, actor, performance.show_id).await?,
            zones,
            layout,
            performance,
            named: HashSet::new(),
            given: HashMap::new(),
            given_types: Vec::new(),
        })
    }

    /// As far as they can be read.
    pub fn named_by(&self, names: &SeatNames, lines: &[Line]) -> HashSet<SeatId> {
        let named = |line: &Line| match self.place(names, line) {
            Ok((_, seats)) => seats.unwrap_or_default(),
            Err(_) => names.find_any(self.zone_called(&line.zone).unwrap_or_default(), &line.row, &line.seats),
        };
        lines.iter().flat_map(named).collect()
    }

    /// For every line, before any is seated.
    pub fn set_aside(&mut self, named: &HashSet<SeatId>) {
        self.named.extend(named);
    }

    /// The entry's tickets, and what has been paid for them. They are its own only after `give`.
    pub fn seat(&self, names: &SeatNames, entry: &Entry) -> Result<(Vec<Ticket>, i64), Refused> {
        let (mut tickets, mut paid) = (Vec::new(), 0);
        for line in &entry.lines {
            paid += self.seat_line(names, line, &mut tickets).map_err(|error| line.refused(error))?;
        }
        self.require_money_by_line(&entry.lines, &tickets)?;
        Ok((tickets, paid))
    }

    /// Some systems give a whole booking's total, or its "paid", on each of its lines or only on the first.
    fn require_money_by_line(&self, lines: &[Line], tickets: &[Ticket]) -> Result<(), Refused> {
        let charged = |is_meant: fn(&Line) -> bool| {
            let meant: HashSet<_> = lines.iter().filter(|line| is_meant(line)).map(|line| line.number).collect();
            tickets.iter().filter(move |ticket| ticket.price > 0 && meant.contains(&ticket.line))
        };
        if let Some(paid) = lines.iter().find(|line| cells::is_paid(&line.paid) == Some(true))
            && let Some(ticket) = charged(|line| line.paid.is_empty()).next()
        {
            let cause = msg!("booking-import-paid-in-part", line = paid.number.to_string());
            return Err(Refused { line: ticket.line, cause });
        }
        let totals = BTreeSet::from_iter(lines.iter().map(|line| &line.total).filter(|total| !total.is_empty()));
        if lines.len() > 1
            && totals.len() == 1
            && lines.iter().all(|line| line.price.is_empty())
            && let Some(ticket) = charged(|line| !line.total.is_empty()).find(|ticket| !self.is_as_listed(ticket))
        {
            return Err(Refused { line: ticket.line, cause: msg!("booking-import-total-unclear") });
        }
        Ok(())
    }

    fn is_as_listed(&self, ticket: &Ticket) -> bool {
        self.listed(ticket.seat, ticket.kind.as_deref()) == Some(ticket.price)
    }

    fn listed(&self, seat: SeatId, kind: Option<&str>) -> Option<i64> {
        Some(self.performance.price_of(kind, &self.layout.seat(seat)?.category).ok()?.minor)
    }

    pub fn give(&mut self, tickets: &[Ticket]) {
        self.given.extend(tickets.iter().map(|ticket| (ticket.seat, ticket.line)));
        self.given_types.extend(tickets.iter().filter_map(|ticket| ticket.kind.clone()));
    }

    pub fn cast_member(&self, cell: &str) -> Result<Option<ChannelId>> {
        let names = Vec::from_iter(self.cast.iter().map(|member| member.name.as_str()));
        let name = cells::one_of("cast", cell.trim_end_matches("扱い"), &names)?;
        Ok(self.cast.iter().find(|member| Some(member.name.as_str()) == name).map(|member| member.id))
    }

    /// Adds the line's tickets to those of its entry, and returns what it says has been paid.
    fn seat_line(&self, names: &SeatNames, line: &Line, tickets: &mut Vec<Ticket>) -> Result<i64> {
        let (performance, currency) = (&self.performance, self.performance.currency);
        Policy::Settlement.require_open(performance)?;
        let seats = match (self.place(names, line)?, cells::count(&line.count)?) {
            ((_, Some(seats)), Some(count)) if count != seats.len() => {
                return Err(faulty(msg!("booking-import-count-differs", count, seats = seats.len())));
            }
            ((_, Some(seats)), _) => seats,
            ((zone, None), Some(count)) if line.row.is_empty() => self.choose(zone, &line.category, count, tickets)?,
            _ => return Err(faulty(msg!("booking-import-no-seats"))),
        };
        let (kind, agreed) =
            (self.ticket_type(&line.kind)?, cells::price(&line.price, &line.total, seats.len(), currency)?);
        if let Some(price) = agreed.filter(|&price| price > 0 && seats.len() > 1 && line.total.is_empty())
            && seats.iter().map(|&seat| self.listed(seat, kind)).sum::<Option<i64>>() == Some(price)
        {
            return Err(faulty(msg!(
                "booking-import-price-unclear",
                price = currency.amount(price),
                count = seats.len()
            )));
        }
        let mut total = 0;
        let mut own: HashMap<_, _> = tickets.iter().map(|ticket| (ticket.seat, ticket.line)).collect();
        for (id, Seat { place, category, .. }) in seats.into_iter().filter_map(|id| Some((id, self.layout.seat(id)?))) {
            if let Some(first) = own.insert(id, line.number).or_else(|| self.given.get(&id).copied()) {
                return Err(faulty(msg!("seat-repeated", place, first = first.to_string())));
            }
            let was_blocked = match self.availability.status(id) {
                SeatStatus::Free => false,
                SeatStatus::Blocked => true,
                SeatStatus::Booked => return Err(faulty(msg!("booking-import-seat-sold", place))),
                SeatStatus::Held { .. } => return Err(faulty(msg!("booking-import-seat-held", place))),
                SeatStatus::Allocated => return Err(faulty(msg!("booking-import-seat-allocated", place))),
            };
            let price = agreed.map_or_else(|| performance.price_of(kind, category).map(|price| price.minor), Ok)?;
            total += price;
            let (place, kind) = (place.clone(), kind.map(str::to_owned));
            tickets.push(Ticket { place, was_blocked, seat: id, kind, price, line: line.number });
        }
        if kind.is_some() {
            let types = self.given_types.iter().chain(tickets.iter().filter_map(|ticket| ticket.kind.as_ref()));
            let over_the_limit = |_| faulty(msg!("booking-import-type-over-limit", name = kind));
            demand(types).require_left(performance, &self.usage).map_err(over_the_limit)?;
        }
        cells::paid(&line.paid, total, currency)
    }

    /// The line's zone, and its seats if it names any. An area's name may stand where seats would.
    fn place(&self, names: &SeatNames, line: &Line) -> Result<(Option<&str>, Option<Vec<SeatId>>)> {
        let zone = self.zone_called(&line.zone)?;
        let is_worded = line.seats.contains(char::is_alphabetic);
        match self.zone_called(&line.seats) {
            Ok(None) => Ok((zone, None)),
            Ok(area) if is_worded && line.row.is_empty() => Ok((area, None)),
            _ => Ok((zone, Some(names.find(zone, &line.row, &line.seats)?))),
        }
    }

    fn zone_called(&self, cell: &str) -> Result<Option<&str>> {
        cells::one_of("area", cell, &Vec::from_iter(self.zones.iter().map(String::as_str)))
    }

    /// Places in an area, or else the best seats that are left, side by side if any are.
    fn choose(&self, zone: Option<&str>, category: &str, count: usize, own: &[Ticket]) -> Result<Vec<SeatId>> {
        let plan = &self.layout.plan;
        let categories = Vec::from_iter(plan.categories().iter().map(|category| category.name.as_str()));
        let category = cells::one_of("category", category, &categories)?;
        let suits = |seat: &Seat| {
            zone.is_none_or(|zone| seat.place.zone == zone) && category.is_none_or(|name| seat.category == name)
        };
        let kinds = plan.seats().iter().filter(|seat| suits(seat));
        let kinds = kinds.map(|seat| (&seat.category, seat.place.is_unreserved().then_some(&seat.place.zone)));
        let [(_, area)] = Vec::from_iter(BTreeSet::from_iter(kinds))[..] else {
            return Err(faulty(msg!("booking-import-which-kind")));
        };
        let own: HashSet<_> = own.iter().map(|ticket| ticket.seat).collect();
        let is_spare = |id| !self.named.contains(&id) && !self.given.contains_key(&id) && !own.contains(&id);
        let is_free = |id| self.availability.status(id) == SeatStatus::Free && is_spare(id);
        let free = Vec::from_iter(self.layout.seats().map(|(id, seat)| suits(seat) && is_free(id)));
        let positions = if area.is_some() {
            (0..free.len()).filter(|&position| free[position]).take(count).collect()
        } else {
            let party = Party { size: count, category: None, wheelchair: false };
            match Vacancy::new(plan, self.layout.seating(), free).find(&party) {
                Found::Together(positions) | Found::Split(positions) => positions,
                Found::TooFew => Vec::new(),
            }
        };
        if positions.len() < count {
            return Err(faulty(msg!("too-few-left", wanted = msg!("count-seats", count))));
        }
        Ok(self.layout.ids_at(&positions))
    }

    /// None: standard, in any language.
    fn ticket_type(&self, cell: &str) -> Result<Option<&str>> {
        let names = Vec::from_iter(self.performance.terms.tariff.ticket_types.iter().map(|each| each.name.as_str()));
        cells::one_of("type", cell, &names).or_else(|unknown| {
            let mut standard = Language::all().map(|language| language.say(msg!("standard-ticket")));
            let key = text::search_key(cell);
            if key == STANDARD || standard.any(|name| text::search_key(&name) == key) { Ok(None) } else { Err(unknown) }
        })
    }
}
