//! Reporting a link, and the staff's inbox of reports.

use domain::{
    links::{
        Code, Status,
        reports::{self, Reported},
    },
    text,
};
use leptos::prelude::*;

use super::{Tabs, path, share, standing};
use crate::{
    components::{Action, Empty, Form, Heading, Hidden, TextArea},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(code): Path<Code>, fields: Fields) -> Reply {
    share::short_url(&visit, &code).await?;
    let lead = visit.links().mint.addresses.short_text(&code);
    visit.form("Report a link", fields, move || {
        view! {
            <div class="narrow">
                <Heading title="Report a link" lead />
                <Form class="card form">
                    <TextArea
                        name="reason"
                        label="What is wrong with it?"
                        hint="Phishing, malware, spam or anything else that staff should know."
                    />
                    <button class="button primary">"Send the report"</button>
                </Form>
            </div>
        }
    })
}

pub async fn send(visit: Visit, Path(code): Path<Code>, fields: Fields) -> Reply {
    match reports::send(visit.db(), visit.limiter(), visit.caller(), &code, fields.get("reason")).await {
        Ok(()) => Done::Reported.see("/"),
        Err(error) => page(visit, Path(code), fields.refused(error)?).await,
    }
}

pub async fn inbox(visit: Visit) -> Reply {
    let (reported, viewer) = (reports::inbox(visit.db(), visit.actor()?).await?, visit.viewer());
    visit.page("Abuse reports", move || {
        let empty = (reported.is_empty()).then(|| {
            view! {
                <Empty title="No reports">
                    <p>"Anyone can report a link from its preview: add + to its address."</p>
                </Empty>
            }
        });
        view! {
            <Tabs viewer tab="/links/reports" />
            {empty}
            <div class="form measure">{reported.into_iter().map(card).collect_view()}</div>
        }
    })
}

fn card(Reported { link, reasons, reports }: Reported) -> AnyView {
    view! {
        <section class="card form">
            <div>
                <h2>
                    <a href=path(&link.code, "manage")>{link.code.to_string()}</a>
                    " "
                    {standing(&link)}
                </h2>
                <p class="muted clamp">{link.target.as_str().to_owned()}</p>
            </div>
            <ul class="quotes" aria-label=text::count(reports, "report")>
                {reasons.into_iter().map(|reason| view! { <li>{reason}</li> }).collect_view()}
            </ul>
            <div class="actions">
                <Action to=path(&link.code, "status") label="Mark as malicious" class="button primary">
                    <Hidden name="status" value=Status::Malicious.name() />
                    <Hidden name="from_inbox" value="yes" />
                </Action>
                <Action to=path(&link.code, "dismiss") label=format!("Dismiss {}", text::count(reports, "report")) />
            </div>
        </section>
    }
    .into_any()
}

pub async fn dismiss(visit: Visit, Path(code): Path<Code>) -> Reply {
    reports::dismiss(visit.db(), visit.actor()?, &code).await?;
    Done::Saved.see("/links/reports")
}
