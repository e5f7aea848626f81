//! Scheduling the demo's shows, and selling their seats.

use base::{Result, actor::Actor, hall_time::GivenTime, ids::PerformanceId, messages::Language};
use chrono::{NaiveTime, TimeDelta, Utc};
use links::Links;
use site::{pictures::Subject, publishing};
use sqlx::PgPool;
use ticketing::{
    halls::{Hall, Layout, hall},
    lottery::{self, NewLottery},
    presales::{self, Codes},
    pricing::Prices,
    programme::{Billing, Room, Terms, show, show::Words},
    scheduling::NewPerformance,
};

use super::{
    artwork,
    audience::Audience,
    halls, prices,
    shows::{PRESALE_CODE, Production, SEASON, Selling, Venue},
};

pub async fn schedule(db: &PgPool, links: &Links, staff: Actor, language: Language) -> Result<()> {
    let main_house = hall::create(db, staff, "大ホール", "Asia/Tokyo", &halls::main_house(language)?).await?;
    let studio = hall::create(db, staff, "小ホール", "Asia/Tokyo", &halls::studio(language)?).await?;
    let atelier = hall::create(db, staff, "アトリエ", "Asia/Tokyo", &halls::atelier(language)?).await?;
    let mut audience = Audience::new();

    for production in &SEASON {
        let hall = match production.venue {
            Venue::MainHouse => &main_house,
            Venue::Studio => &studio,
            Venue::Atelier => &atelier,
        };
        Box::pin(put_on(db, links, staff, production, hall, &mut audience)).await?;
    }
    Ok(())
}

async fn put_on(
    db: &PgPool,
    links: &Links,
    staff: Actor,
    production: &Production,
    hall: &Hall,
    audience: &mut Audience,
) -> Result<()> {
    let Production { title, description, cast, running_time, .. } = *production;
    let [title, description, cast, running_time] = [title, description, cast, running_time].map(Into::into);
    let show = show::create_once(db, staff, None, &Words { title, description, cast, running_time }).await?.record.id;
    let (layout, mut dates) = (Layout::of(db, hall).await?, Vec::<PerformanceId>::new());
    let selling = async {
        for &(days, hour, sold) in production.dates {
            let (starts_at, terms) = (day(days, hour), terms(production, &layout, days, dates.len()));
            let new = NewPerformance { show, hall: hall.id, starts_at, published: true, terms, currency: None };
            let performance = publishing::schedule(db, links, staff, &new).await?;
            audience.buy(db, staff, &performance, &layout, sold).await?;
            dates.push(performance.id);
        }
        Ok(())
    };
    tokio::try_join!(selling, artwork::hang(db, staff, Subject::Show(show), production.poster))?;

    match production.selling {
        Selling::Now => Ok(()),
        Selling::AfterAPresale(_) => {
            let presale = presales::Details {
                name: "友の会先行".to_owned(),
                dates,
                opens_at: day(-1, 10),
                max_uses: Some(200),
                block: String::new(),
                codes: Codes::Shared(PRESALE_CODE.to_owned()),
                is_active: true,
            };
            presales::create(db, staff, None, show, &presale).await.map(drop)
        }
        Selling::ByLottery(days) => {
            let hours_to_pay = lottery::USUAL_HOURS_TO_PAY;
            let terms = lottery::Terms { closes_at: day(days, 18), randomness: "", hours_to_pay };
            lottery::open(db, staff, None, &NewLottery { performance: dates[0], also: dates, terms }).await.map(drop)
        }
    }
}

fn terms(production: &Production, layout: &Layout, days: i64, dates_before: usize) -> Terms<GivenTime> {
    let categories = layout.plan.categories().iter().zip(0..);
    let standard: Prices =
        categories.map(|(category, step)| (category.name.clone(), production.top_price * (6 - step) / 6)).collect();
    let opens_in = if let Selling::AfterAPresale(days) = production.selling { Some(days) } else { None };
    let label = match dates_before {
        1 => Some("after-talk"),
        4 => Some("relaxed"),
        _ => None,
    };
    Terms {
        minutes: production.minutes,
        sale_opens_at: opens_in.map(|days| day(days, 10)),
        cancel_until: Some(day(days - 1, 19)),
        max_seats_per_customer: Some(8),
        waiting_room: opens_in.map(|_| Room { shoppers: 50, minutes: Room::USUAL_MINUTES }),
        tariff: prices::tariff(&standard, production.ticket_fee),
        prices: standard,
        billing: Billing { doors_minutes: Some(30), labels: Vec::from_iter(label.map(str::to_owned)), notice: None },
        ..Terms::default()
    }
}

fn day(days: i64, hour: i64) -> GivenTime {
    let date = (Utc::now() + TimeDelta::days(days)).date_naive();
    GivenTime::Local(date.and_time(NaiveTime::MIN + TimeDelta::hours(hour)))
}
