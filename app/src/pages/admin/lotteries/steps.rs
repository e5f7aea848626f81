//! Closing, drawing and ending. None can be undone, so each first says what it will do.

use std::time::Duration;

use base::{Error, msg, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::lottery::{self, Lottery, Stage};

use crate::{
    components::{Field, Form, Heading, Notice, Tone, back},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

/// A larger draw goes on in the worker, and the lottery's page follows it.
const PATIENCE: Duration = Duration::from_secs(3);

struct Question {
    /// Also its button.
    title: String,
    warning: String,
    controls: fn() -> AnyView,
}

fn ask(visit: &Visit, lottery: &Lottery, fields: Fields, Question { title, warning, controls }: Question) -> Reply {
    let (id, lead, button) = (lottery.id, say(&lottery.title), title.clone());
    visit.form(title.clone(), fields, move || {
        view! {
            <div class="narrow">
                <Heading title lead back=back(paths::ManageLottery(id), t!("lottery-back")) />
                <Notice tone=Tone::Warn><p>{warning}</p></Notice>
                <Form>
                    {controls()}
                    <button class="button primary">{button}</button>
                </Form>
            </div>
        }
    })
}

fn no_controls() -> AnyView {
    ().into_any()
}

pub async fn ask_to_close(paths::CloseLottery(id): paths::CloseLottery, visit: Visit, fields: Fields) -> Reply {
    let lottery = lottery::for_staff(visit.db(), visit.actor()?, id).await?;
    if !matches!(lottery.stage, Stage::Open | Stage::Closing) {
        return Flash::info(t!("lottery-is-closed")).see(paths::ManageLottery(id));
    }
    let warning = t!("lottery-close-warning", count = lottery.entries, time = lottery.closes_at);
    ask(&visit, &lottery, fields, Question { title: t!("lottery-close"), warning, controls: no_controls })
}

pub async fn close(paths::CloseLottery(id): paths::CloseLottery, visit: Visit) -> Reply {
    let flash = match lottery::close(visit.db(), visit.actor()?, id).await? {
        true => Flash::good(t!("lottery-closed")),
        false => Flash::info(t!("lottery-is-closed")),
    };
    flash.see(paths::ManageLottery(id))
}

pub async fn ask_to_draw(paths::DrawLottery(id): paths::DrawLottery, visit: Visit, fields: Fields) -> Reply {
    let lottery = lottery::for_staff(visit.db(), visit.actor()?, id).await?;
    if let Err(obstacle) = lottery.require_ready_to_draw() {
        let flash = if fields.problem().is_some() { Flash::bad } else { Flash::info };
        return flash(say(obstacle.message())).see(paths::ManageLottery(id));
    }
    let source = Some(lottery.randomness.clone()).filter(|words| !words.is_empty());
    let source = source.unwrap_or_else(|| t!("lottery-randomness-unstated"));
    let warning = t!("lottery-draw-warning", count = lottery.entries, source);
    ask(&visit, &lottery, fields, Question { title: t!("lottery-draw"), warning, controls: seed_controls })
}

fn seed_controls() -> AnyView {
    view! {
        <Field name="seed" label=t!("lottery-seed") hint=t!("lottery-seed-hint") autocomplete="off" required=true />
        <Field name="seed_again" label=t!("lottery-seed-again") autocomplete="off" required=true />
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SeedForm {
    seed: String,
    seed_again: String,
}

pub async fn draw(paths::DrawLottery(id): paths::DrawLottery, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let SeedForm { seed, seed_again } = fields.read()?;
        let [seed, again] = [seed, seed_again].map(|typed| text::narrow(&typed));
        if seed.trim() != again.trim() {
            return Err(Error::invalid("seed_again", msg!("lottery-seeds-differ")));
        }
        lottery::draw(visit.db(), visit.actor()?, None, id, &seed).await
    };
    if let Err(error) = outcome.await {
        return ask_to_draw(paths::DrawLottery(id), visit, fields.refused(error)?).await;
    }
    lottery::seat_for(visit.db(), id, PATIENCE).await;
    Flash::good(t!("lottery-drawn")).see(paths::ManageLottery(id))
}

/// What ending it is called.
pub fn ending(lottery: &Lottery) -> String {
    if lottery.drawn_at.is_some() { t!("lottery-end") } else { t!("lottery-call-off") }
}

pub async fn ask_to_end(paths::EndLottery(id): paths::EndLottery, visit: Visit, fields: Fields) -> Reply {
    let lottery = lottery::for_staff(visit.db(), visit.actor()?, id).await?;
    let warning = match lottery.stage {
        Stage::Ended | Stage::CalledOff => return Flash::info(t!("lottery-had-ended")).see(paths::ManageLottery(id)),
        Stage::Seating => t!("lottery-end-while-seating"),
        Stage::Drawn => t!("lottery-end-warning"),
        Stage::Open | Stage::Closing | Stage::Closed => t!("lottery-call-off-warning", count = lottery.entries),
    };
    ask(&visit, &lottery, fields, Question { title: ending(&lottery), warning, controls: no_controls })
}

pub async fn end(paths::EndLottery(id): paths::EndLottery, visit: Visit) -> Reply {
    let flash = match lottery::end(visit.db(), visit.actor()?, id).await? {
        true => Flash::good(t!("lottery-ended")),
        false => Flash::info(t!("lottery-had-ended")),
    };
    flash.see(paths::ManageLottery(id))
}
