//! What the forms for postponing and for transferring share: the grounds, and the mail and the count that staff see first.

use base::{Error, Result, ids::PerformanceId, msg, secret};
use leptos::prelude::*;
use serde::Deserialize;
use site::{mail, mail::MessageProof};
use ticketing::{
    box_office::audience::Audience,
    rescheduling::{self, Destination, Grounds, Preview},
};

use crate::{
    components::{Field, Hidden, TextArea},
    request::{Fields, Visit, language, t, time},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GroundsForm {
    reason: String,
    refund_until: String,
    /// The digest of the preview that was on the screen.
    seen: String,
    #[serde(rename = "do")]
    action: String,
}

pub struct Proof {
    pub preview: Preview,
    letters: Vec<MessageProof>,
    digest: String,
}

impl GroundsForm {
    pub fn grounds(&self) -> Result<Grounds<'_>> {
        Ok(Grounds { reason: &self.reason, refund_until: time("refund_until", &self.refund_until)? })
    }

    /// None if it has been done already.
    pub async fn proof(&self, visit: &Visit, id: PerformanceId, destination: Destination) -> Result<Option<Proof>> {
        let preview = Box::pin(rescheduling::preview(visit.db(), visit.actor()?, id, destination, self.grounds()?));
        let Some(preview) = preview.await? else { return Ok(None) };
        let letters =
            Box::pin(mail::rescheduling_proofs(visit.db(), &visit.links().generator.addresses.site, &preview)).await?;
        let date = preview.to.as_ref().map(|to| (to.id, to.starts_at.utc()));
        let digest = secret::digest(&format!("{:?}", (&preview.edition, date, &self.reason, &self.refund_until)));
        Ok(Some(Proof { preview, letters, digest }))
    }

    pub fn confirms(&self, proof: &Proof) -> bool {
        self.action == "confirm" && self.seen == proof.digest
    }

    /// For showing a preview: staff who confirmed another one are told why nothing was done.
    pub fn unconfirmed(&self, fields: Fields) -> Result<Fields> {
        if self.action == "confirm" { fields.refused(Error::Stale(msg!("reschedule-look-again"))) } else { Ok(fields) }
    }
}

pub fn grounds_fields() -> AnyView {
    view! {
        <TextArea name="reason" label=t!("reschedule-reason") hint=t!("reschedule-reason-hint") />
        <Field
            name="refund_until"
            kind="datetime-local"
            label=t!("reschedule-refund-until")
            hint=t!("reschedule-refund-until-hint")
        />
        <div class="actions">
            <button class="button" name="do" value="preview">{t!("reschedule-preview")}</button>
        </div>
    }
    .into_any()
}

impl Proof {
    /// What has been done, after `done`.
    pub fn outcome(&self, done: String) -> String {
        let Audience { addresses, without_address, .. } = self.preview.audience;
        language::current().sentences([
            Some(done),
            (addresses > 0).then(|| t!("people-being-mailed", count = addresses)),
            (without_address > 0).then(|| t!("reschedule-ring-them", count = without_address)),
        ])
    }

    /// It stands in the form, and has the button that confirms.
    pub fn view(self, button: String) -> AnyView {
        let Preview { audience: Audience { bookings, addresses, without_address }, unseated, checked_in, .. } =
            self.preview;
        let reach = language::current().sentences([
            Some(t!("reschedule-reach", count = bookings, people = t!("count-people", count = addresses))),
            (without_address > 0).then(|| t!("reschedule-to-ring", count = without_address)),
            (unseated > 0).then(|| t!("reschedule-unseated", count = unseated)),
            (checked_in > 0).then(|| t!("reschedule-checked-in", count = checked_in)),
        ]);
        let example = (!self.letters.is_empty()).then(|| view! { <p class="hint">{t!("reschedule-example")}</p> });
        let letters = self.letters.into_iter().enumerate().map(|(place, MessageProof { language, subject, text })| {
            let is_first = place == 0;
            view! {
                <details open=is_first lang=language.code()>
                    <summary>{format!("{} · {subject}", language.name())}</summary>
                    <p class="prose">{text}</p>
                </details>
            }
        });
        view! {
            <section class="card form" id="preview">
                <h2>{t!("reschedule-what-happens")}</h2>
                <p><strong>{reach}</strong></p>
                {example}
                {letters.collect_view()}
                <Hidden name="seen" value=self.digest />
                <div class="actions">
                    <button class="button primary" name="do" value="confirm">{button}</button>
                </div>
            </section>
        }
        .into_any()
    }
}
