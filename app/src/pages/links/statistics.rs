//! A link's clicks, drawn on the server.

use base::{flags::EVERYONE, hall_time::TimeZone};
use leptos::prelude::*;
use links::{clicks::Device, statistics::Statistics};

use crate::{
    components::{DailyChart, Notice, Ranking},
    request::{say, t},
};

pub fn view(statistics: Statistics, clock: TimeZone) -> AnyView {
    let Statistics { link, by_day, referrers, devices, bots, counted_share } = statistics;
    let imported = link.imported_clicks;
    let referrers: Vec<_> = (referrers.into_iter())
        .map(|(site, clicks)| (if site.is_empty() { t!("clicks-direct") } else { site }, clicks))
        .collect();
    let devices = devices.into_iter().map(|(device, clicks)| (name(device), clicks)).collect();
    let silence = (counted_share > 0 && by_day.is_empty()).then(|| view! { <p class="muted">{t!("clicks-none")}</p> });
    let uncounted = match counted_share {
        0 => Some(t!("clicks-not-counted")),
        EVERYONE => None,
        share => Some(t!("clicks-partly-counted", share)),
    };
    let chart = (!by_day.is_empty()).then(|| {
        let until = clock.at(chrono::Utc::now()).local().date();
        view! { <DailyChart by_day until count=|count| t!("count-clicks", count) /> }
    });
    let breakdown = (!referrers.is_empty()).then(|| {
        view! {
            <div class="pairs">
                <Ranking title=t!("clicks-referrers") rows=referrers />
                <Ranking title=t!("clicks-devices") rows=devices />
            </div>
        }
    });
    view! {
        <section class="card form">
            <h2>{t!("link-clicks")}</h2>
            {uncounted.map(|why| view! { <Notice>{why}</Notice> })}
            <dl class="figures plain">
                <div>
                    <dt>{t!("clicks-by-people")}</dt>
                    <dd>{say(link.clicks)}</dd>
                </div>
                <div>
                    <dt>{t!("clicks-by-bots")}</dt>
                    <dd>{say(bots)}</dd>
                </div>
            </dl>
            {(imported > 0).then(|| view! { <p class="muted">{t!("clicks-imported", count = imported)}</p> })}
            {silence}
            {chart}
            {breakdown}
        </section>
    }
    .into_any()
}

fn name(device: Device) -> String {
    match device {
        Device::Desktop => t!("device-desktop"),
        Device::Phone => t!("device-phone"),
        Device::Tablet => t!("device-tablet"),
        Device::Bot => t!("device-bot"),
    }
}
