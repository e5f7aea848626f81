//! Changing which of a production's seats are in which category. A ticket keeps the category that it was sold in,
//! and a category that is new to a date keeps its seats off sale until it has a price.

use std::collections::BTreeMap;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::{HallId, SeatId, ShowId},
    msg, text,
};
use sqlx::{PgPool, types::Json};

use crate::{
    halls::{Category, Layout, Place, Seat, hall, plan},
    programme::{performance, production, show},
    waiting_list,
};

#[derive(Clone, Debug)]
pub enum Paint {
    /// The other seats stay as they are. An empty colour keeps the category's own, or picks one.
    Seats { seats: Vec<SeatId>, category: Category },
    /// The other seats go back to the hall's categories.
    OverTheHall(BTreeMap<SeatId, String>),
}

impl Paint {
    /// Every seat as it will be, in the layout's order, and the categories that they are in.
    fn apply(&self, old: &Layout, hall: &Layout) -> Result<(Vec<Seat>, Vec<Category>)> {
        let (under, strokes, mut colors) = match self {
            Self::OverTheHall(seats) => (hall, Vec::from_iter(seats), Vec::new()),
            Self::Seats { seats, .. } if seats.is_empty() => {
                return Err(Error::invalid("seat_ids", msg!("select-seats-first")));
            }
            Self::Seats { seats, category } => {
                (old, seats.iter().map(|seat| (seat, &category.name)).collect(), vec![category.clone()])
            }
        };
        let mut seats = under.plan.seats().to_vec();
        let mut areas = BTreeMap::new();
        for (&id, name) in strokes {
            let stranger = || Error::invalid("seats", msg!("seat-not-in-hall", id = id.to_string()));
            let position = under.position(id).ok_or_else(stranger)?;
            seats[position].category = text::line("category", &text::narrow(name), plan::MAX_NAME)?;
            areas.extend(
                under.is_place(id).then(|| (seats[position].place.zone.clone(), seats[position].category.clone())),
            );
        }
        // An area has one category, so painting one of its places paints them all.
        for seat in &mut seats {
            if let Some(category) = areas.get(&seat.place.zone) {
                seat.category.clone_from(category);
            }
        }
        // The categories keep their order, and a new one comes last.
        let mut listed = [old.plan.categories(), hall.plan.categories()].concat();
        colors.retain(|given| !given.color.is_empty());
        for given in &colors {
            listed.iter_mut().filter(|known| known.name == given.name).for_each(|known| known.clone_from(given));
        }
        let categories = plan::categories(&seats, &[listed, colors].concat())?;
        Ok((seats, categories))
    }
}

/// How many seats changed their category, or None if no colour did either.
/// `seen` is the `paint` of the layout that the change was made from.
pub async fn repaint(
    db: &PgPool,
    actor: Actor,
    show: ShowId,
    hall: HallId,
    seen: Option<i32>,
    paint: &Paint,
) -> Result<Option<usize>> {
    actor.require_for(Role::Operator, show)?;
    let mut tx = db.begin().await?;
    let title = show::get(&mut *tx, actor, show).await?.title;
    hall::lock(&mut tx, hall).await?;
    let id = production::open(&mut tx, show, hall).await?;
    let (old, unpainted) = (Layout::read(&mut tx, hall, Some(id)).await?, Layout::read(&mut tx, hall, None).await?);
    let (seats, categories) = paint.apply(&old, &unpainted)?;
    let changed: Vec<_> = old.seats().zip(&seats).filter(|((_, was), now)| was.category != now.category).collect();
    if changed.is_empty() && categories == old.plan.categories() {
        return Ok(None);
    }
    Error::unless_current(seen, old.key.paint)?;

    let coming = sqlx::query_scalar!(
        "with painted as (
             update production_seat set category = new.category
             from unnest($2::bigint[], $3::text[]) as new (seat_id, category)
             where production_id = $1 and production_seat.seat_id = new.seat_id
         ), revised as (update production set revision = revision + 1, categories = $4 where id = $1)
         select id from performance
         where production_id = $1 and (is_coming(performance) or ends_at(performance) > now() - $5::interval)",
        id.0,
        changed.iter().map(|((id, _), _)| *id).collect::<Vec<_>>() as _,
        changed.iter().map(|(_, now)| now.category.as_str()).collect::<Vec<_>>() as _,
        Json(&categories) as _,
        performance::OVER_AFTER as _,
    )
    .fetch_all(&mut *tx)
    .await?;
    // So that no order sees the old categories in one statement and the new ones in the next.
    performance::lock_all_exclusive(&mut tx, &coming).await?;
    waiting_list::offer_all(&mut tx, &coming).await?;

    let count = changed.len();
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for ((_, was), now) in changed {
        alike.entry((&was.category, &now.category)).or_default().push(&was.place);
    }
    let mut entry = Entry::new(Action::ChangedCategories, show.0, title);
    for ((from, to), places) in alike {
        entry = entry.change_of(Field::Other, Place::some(places), from, to);
    }
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(Some(count))
}
