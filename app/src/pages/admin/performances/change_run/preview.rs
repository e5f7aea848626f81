//! What a change would do to each date, and the button that does it.

use base::{Result, audit::Change, messages::Value};
use leptos::prelude::*;
use site::publishing::{Amended, AmendedRun};
use ticketing::box_office::audience;

use crate::{
    components::{Hidden, Notice, Table, Tone},
    request::{Visit, language, say, t},
};

pub struct Preview {
    run: AmendedRun,
    /// About new times. Someone with tickets for two dates gets two.
    letters: i64,
    without_address: i64,
}

impl Preview {
    pub async fn of(visit: &Visit, run: AmendedRun) -> Result<Self> {
        let moved: Vec<_> = run.dates.iter().filter(|date| date.has_moved()).map(|date| date.old.id).collect();
        let mut preview = Self { run, letters: 0, without_address: 0 };
        for id in moved {
            let audience = audience::count(visit.db(), visit.actor()?, id).await?;
            preview.letters += audience.addresses;
            preview.without_address += audience.without_address;
        }
        Ok(preview)
    }

    pub fn view(self) -> AnyView {
        let Self { run: AmendedRun { dates, unchanged, approval }, letters, without_address } = self;
        if dates.is_empty() {
            return view! { <Notice>{t!("run-would-change-nothing")}</Notice> }.into_any();
        }
        let telling = language::current().sentences([
            (letters > 0).then(|| t!("run-new-times-mail", count = letters)),
            (without_address > 0).then(|| t!("terms-start-without-address", count = without_address)),
        ]);
        let rest = language::current().sentences([
            (unchanged > 0).then(|| t!("run-dates-unchanged", count = unchanged)),
            Some(t!("terms-bookings-keep")),
        ]);
        let (count, columns) = (dates.len(), [t!("desk-performance"), t!("log-changes")]);
        view! {
            <section class="form">
                <h2>{t!("run-not-changed-yet")}</h2>
                <Table label=t!("log-changes") columns>{dates.into_iter().map(row).collect_view()}</Table>
                {(!telling.is_empty()).then(|| view! { <Notice tone=Tone::Warn>{telling}</Notice> })}
                <Hidden name="approval" value=approval />
                <div class="actions">
                    <button class="button primary" name="do" value="apply">{t!("run-apply", count)}</button>
                    <span class="hint">{rest}</span>
                </div>
            </section>
        }
        .into_any()
    }
}

fn row(Amended { old, changes, .. }: Amended) -> AnyView {
    let unlisted = changes.is_empty().then(|| view! { <li>{t!("run-default-spelt-out")}</li> });
    view! {
        <tr>
            <td>
                <span class="nowrap">{say(old.starts_at)}</span>
                <small>{old.hall.name}</small>
            </td>
            <td class="wide own-line">
                <ul class="changes">{changes.into_iter().map(change).collect_view()} {unlisted}</ul>
            </td>
        </tr>
    }
    .into_any()
}

fn change(change: Change) -> AnyView {
    let shown = |value: &Value| if value.is_empty() { t!("none") } else { say(value) };
    let (label, from, to) = (t!("log-field", field = change.label()), shown(&change.from), shown(&change.to));
    view! { <li><span class="muted">{label}</span>{format!("{from} → {to}")}</li> }.into_any()
}
