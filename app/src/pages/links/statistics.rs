//! A link's clicks, drawn on the server.

use base::{hall_time::TimeZone, text};
use leptos::prelude::*;
use links::{clicks::Device, statistics::Statistics};

use crate::components::{DailyChart, Ranking};

pub fn view(Statistics { link, by_day, referrers, devices, bots }: Statistics, clock: TimeZone) -> AnyView {
    let referrers: Vec<_> = (referrers.into_iter())
        .map(|(site, clicks)| (if site.is_empty() { "Direct or unknown".to_owned() } else { site }, clicks))
        .collect();
    let devices = devices.into_iter().map(|(device, clicks)| (name(device).to_owned(), clicks)).collect();
    let chart = match by_day.is_empty() {
        true => view! {
            <p class="muted">
                "Nobody has followed this link in the last 90 days. Clicks appear a few seconds after they happen."
            </p>
        }
        .into_any(),
        false => {
            view! { <DailyChart by_day until=clock.at(chrono::Utc::now()).local().date() noun="click" /> }.into_any()
        }
    };
    let breakdown = (!referrers.is_empty()).then(|| {
        view! {
            <div class="pairs">
                <Ranking title="Referring sites" rows=referrers />
                <Ranking title="Devices" rows=devices />
            </div>
        }
    });
    view! {
        <section class="card form">
            <h2>"Clicks"</h2>
            <dl class="figures plain">
                <div>
                    <dt>"People"</dt>
                    <dd>{text::grouped(link.clicks)}</dd>
                </div>
                <div>
                    <dt>"Bots and previews"</dt>
                    <dd>{text::grouped(bots)}</dd>
                </div>
            </dl>
            {chart}
            {breakdown}
        </section>
    }
    .into_any()
}

fn name(device: Device) -> &'static str {
    match device {
        Device::Desktop => "Desktop",
        Device::Phone => "Phone",
        Device::Tablet => "Tablet",
        Device::Bot => "Bot",
    }
}
