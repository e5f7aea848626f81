//! Building a hall from a few numbers per zone, with a live preview.

use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::{Plan, blueprint, hall};

use super::{HallFields, HallForm, or_usual_time_zone, zone_form};
use crate::{
    components::{Form, Heading, Notice, Tone, back, seat_map},
    islands::LivePreview,
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct BuildForm {
    #[serde(rename = "do")]
    verb: String,
    slot: Vec<String>,
}

pub async fn page(_: paths::BuildHall, visit: Visit, fields: Fields) -> Reply {
    let slots = slots(&fields)?;
    let fields = slots.iter().fold(fields, |fields, &slot| zone_form::or_defaults(fields, slot));
    let preview = match plan(&fields) {
        Ok(plan) => Ok((t!("count-seats", count = plan.seats().len()), seat_map::sketch(&plan))),
        Err(error) => Err(say(error.message())),
    };
    visit.form(t!("build-a-hall"), or_usual_time_zone(&visit, fields).await?, move || {
        let preview = match preview {
            Ok((seats, svg)) => view! {
                <h2 aria-live="polite">{seats}</h2>
                <div class="sketch" role="img" aria-label=t!("hall-preview") inner_html=svg></div>
            }
            .into_any(),
            Err(fault) => view! { <Notice tone=Tone::Warn>{fault}</Notice> }.into_any(),
        };
        let lead = t!("build-a-hall-lead");
        view! {
            <Heading title=t!("build-a-hall") lead back=back(paths::Halls, t!("halls")) />
            <Form class="split">
                <div class="form">
                    <button hidden name="do" value="preview" formnovalidate></button>
                    <div class="card form">
                        <HallFields />
                    </div>
                    {slots.iter().map(|&slot| zone_form::view(slot, slots.len() > 1)).collect_view()}
                    <div class="actions">
                        <button class="button" name="do" value="add" formnovalidate>
                            {t!("hall-add-zone")}
                        </button>
                        <button class="button without-script" name="do" value="preview" formnovalidate>
                            {t!("hall-update-preview")}
                        </button>
                        <button class="button primary" name="do" value="save">
                            {t!("hall-save")}
                        </button>
                    </div>
                </div>
                <div class="card stays">
                    <LivePreview>{preview}</LivePreview>
                </div>
            </Form>
        }
    })
}

pub async fn submit(_: paths::BuildHall, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let mut slots = slots(&fields)?;
    match fields.read::<BuildForm>()?.verb.as_str() {
        "save" => {
            let outcome = async {
                let (key, plan, form): (_, _, HallForm) = (fields.key()?, plan(&fields)?, fields.read()?);
                hall::create_once(visit.db(), actor, Some(&key), &form.name, &form.time_zone, &plan).await
            };
            return match outcome.await {
                Ok(hall) if hall.replayed => Flash::info(t!("sent-before")).see(paths::Hall(hall.record.id)),
                Ok(hall) => Flash::good(t!("hall-saved")).see(paths::Hall(hall.record.id)),
                Err(error) => page(paths::BuildHall, visit, fields.refused(error)?).await,
            };
        }
        "add" => slots.push(slots.iter().max().map_or(0, |last| last.saturating_add(1))),
        verb => slots.retain(|slot| verb != format!("remove-{slot}")),
    }
    page(
        paths::BuildHall,
        visit,
        slots.into_iter().fold(fields.with("slot", ""), |fields, slot| fields.and("slot", slot)),
    )
    .await
}

/// Each zone's fields carry a number of their own, so that removing one renames no other.
fn slots(fields: &Fields) -> base::Result<Vec<u16>> {
    let BuildForm { slot, .. } = fields.read()?;
    // One too many is kept, so that it is refused and does not just vanish.
    let slots: Vec<_> = slot.iter().filter_map(|slot| slot.parse().ok()).take(blueprint::MAX_ZONES + 1).collect();
    Ok(if slots.is_empty() { vec![0] } else { slots })
}

fn plan(fields: &Fields) -> base::Result<Plan> {
    let zones = slots(fields)?.into_iter().map(|slot| zone_form::read(fields, slot));
    blueprint::build(&zones.collect::<base::Result<Vec<_>>>()?, language::current())
}
