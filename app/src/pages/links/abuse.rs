//! Reporting a link, and the staff's inbox of reports.

use axum_extra::routing::TypedPath;
use base::hall_time::TimeZone;
use leptos::prelude::*;
use links::{Status, reports, reports::Reported};
use serde::Deserialize;
use ticketing::halls::hall;

use super::{Tabs, share, status_badge};
use crate::{
    components::{Action, Empty, Form, Heading, Hidden, Notice, TextArea, Tone},
    request::{Fields, Flash, Number, Reply, Visit, paths, say, t},
};

pub async fn page(paths::ReportLink(code): paths::ReportLink, visit: Visit, fields: Fields) -> Reply {
    share::short_url(&visit, &code).await?;
    let lead = visit.links().generator.addresses.short_text(&code);
    visit.form(t!("report-a-link"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("report-a-link") lead />
                <Form class="card form">
                    <TextArea
                        name="reason"
                        label=t!("report-reason")
                        hint=t!("report-reason-hint")
                    />
                    <button class="button primary">{t!("report-send")}</button>
                </Form>
            </div>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReportForm {
    reason: String,
    last_read: Number<i64>,
}

pub async fn send(paths::ReportLink(code): paths::ReportLink, visit: Visit, fields: Fields) -> Reply {
    let form: ReportForm = fields.read()?;
    match reports::send(visit.links(), visit.limiter(), visit.caller(), &code, &form.reason).await {
        Ok(true) => Flash::good(t!("done-reported")).see(paths::WhatsOn),
        Ok(false) => Flash::info(t!("reported-before")).see(paths::WhatsOn),
        Err(error) => page(paths::ReportLink(code), visit, fields.refused(error)?).await,
    }
}

pub async fn inbox(_: paths::AbuseReports, visit: Visit) -> Reply {
    let (reported, viewer) = (reports::inbox(visit.links(), visit.actor()?).await?, visit.viewer());
    let clock = hall::site_clock(visit.db()).await?;
    visit.page(t!("abuse-reports"), move || {
        let empty = (reported.is_empty()).then(|| {
            view! {
                <Empty title=t!("no-abuse-reports")>
                    <p>{t!("no-abuse-reports-hint")}</p>
                </Empty>
            }
        });
        view! {
            <Tabs viewer tab=paths::AbuseReports::PATH />
            {empty}
            <div class="form measure">{reported.into_iter().map(|reported| card(reported, clock)).collect_view()}</div>
        }
    })
}

fn card(Reported { link, owner, reports, more }: Reported, clock: TimeZone) -> AnyView {
    let (target, shown) = (link.target.as_str(), reports.len());
    let last_read = reports.last().map(|report| report.id.to_string()).unwrap_or_default();
    let has_moved = reports.last().is_some_and(|report| report.target != target);
    let moved = has_moved.then(|| t!("reported-link-moved", target));
    let by_target = reports.chunk_by(|a, b| a.target == b.target).map(|reports| {
        let reasons = reports.iter().map(|report| {
            let sent = say(clock.at(report.at));
            view! { <li>{report.reason.clone()} <small class="muted">{sent}</small></li> }
        });
        view! {
            <div>
                <p class="address">{t!("reported-target")} " " <strong>{reports[0].target.clone()}</strong></p>
                <ul class="quotes">{reasons.collect_view()}</ul>
            </div>
        }
    });
    let (by_target, badge) = (by_target.collect_view(), status_badge(&link));
    let more = (more > 0).then(|| t!("reports-waiting", more));
    let answer = |status: Status, label: String, class| {
        let to = paths::LinkStatus(link.code.clone());
        view! {
            <Action to label class>
                <Hidden name="status" value=status.name() />
                <Hidden name="from_inbox" value="yes" />
            </Action>
        }
    };
    let owner = owner.map_or_else(|| t!("link-no-owner"), |owner| t!("link-owner", owner));
    let condemn = answer(Status::Malicious, t!("link-mark-malicious"), "button primary");
    let is_off = link.disabled_by_staff || link.status == Status::Malicious;
    let disable = (!is_off).then(|| answer(Status::Disabled, t!("link-disable"), "button"));
    view! {
        <section class="card form">
            <div>
                <h2>
                    <a href=paths::ManageLink(link.code.clone())>{link.code.to_string()}</a>
                    " "
                    {badge}
                </h2>
                <p class="muted address">{owner}</p>
            </div>
            {by_target}
            {moved.map(|moved| view! { <Notice tone=Tone::Warn><p class="address">{moved}</p></Notice> })}
            {more.map(|more| view! { <p class="hint">{more}</p> })}
            <div class="actions">
                {condemn}
                {disable}
                <Action to=paths::DismissReports(link.code.clone()) label=t!("reports-dismiss", count = shown)>
                    <Hidden name="last_read" value=last_read />
                </Action>
            </div>
        </section>
    }
    .into_any()
}

pub async fn dismiss(paths::DismissReports(code): paths::DismissReports, visit: Visit, fields: Fields) -> Reply {
    let form: ReportForm = fields.read()?;
    let flash = match reports::dismiss(visit.links(), visit.actor()?, &code, *form.last_read).await? {
        0 => Flash::info(t!("reports-answered-before")),
        count => Flash::good(t!("reports-dismissed", count)),
    };
    flash.see(paths::AbuseReports)
}
