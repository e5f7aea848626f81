//! Scheduling the demo's shows, and selling their seats.

use base::{Result, actor::Actor, hall_time::GivenTime, messages::Language};
use chrono::{NaiveTime, TimeDelta, Utc};
use links::Mint;
use site::publishing;
use sqlx::PgPool;
use ticketing::{
    halls::{Layout, hall},
    pricing::Prices,
    programme::{Billing, Room, Terms, show},
    scheduling::NewPerformance,
};

use super::{audience::Audience, halls, prices, shows::SEASON};

pub async fn schedule(db: &PgPool, mint: &Mint, staff: Actor, language: Language) -> Result<()> {
    let main_house = hall::create(db, staff, "大ホール", "Asia/Tokyo", &halls::main_house(language)?).await?;
    let studio = hall::create(db, staff, "小ホール", "Asia/Tokyo", &halls::studio(language)?).await?;
    let day = |days, hour| {
        (Utc::now() + TimeDelta::days(days)).date_naive().and_time(NaiveTime::MIN + TimeDelta::hours(hour))
    };
    let mut audience = Audience::new();

    for production in SEASON {
        let hall = if production.in_studio { &studio } else { &main_house };
        let layout = Layout::of(db, hall).await?;
        let (title, description) = (production.title.into(), production.description.into());
        let show = show::create_once(db, staff, None, &title, &description).await?.record;
        let standard: Prices = layout
            .plan
            .categories()
            .iter()
            .zip(0..)
            .map(|(category, step)| (category.name.clone(), production.top_price * (6 - step) / 6))
            .collect();
        for (number, &(days, sold)) in production.dates.iter().enumerate() {
            let labels = Vec::from_iter((number == 1).then(|| "after-talk".to_owned()));
            let terms = Terms {
                sale_opens_at: production.sale_opens_in_days.map(|days| GivenTime::Local(day(days, 10))),
                cancel_until: Some(GivenTime::Local(day(days - 1, 19))),
                max_seats_per_customer: Some(8),
                waiting_room: production
                    .sale_opens_in_days
                    .map(|_| Room { shoppers: 50, minutes: Room::USUAL_MINUTES }),
                prices: standard.clone(),
                tariff: prices::tariff(&standard, production.ticket_fee),
                billing: Billing { doors_minutes: Some(30), labels, notice: None },
                ..Terms::default()
            };
            let new = NewPerformance {
                show: show.id,
                hall: hall.id,
                starts_at: GivenTime::Local(day(days, 19)),
                published: true,
                terms,
                currency: None,
            };
            audience.buy(db, staff, &publishing::schedule(db, mint, staff, &new).await?, &layout, sold).await?;
        }
    }
    Ok(())
}
