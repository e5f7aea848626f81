//! Two records side by side, and saying whether they are one person's.

use base::{Error, ids::CustomerId, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    customers,
    customers::{Customer, duplicates, merges},
};

use super::facts;
use crate::{
    components::{Action, Form, Heading, Notice, Tone, back},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct MergeForm {
    keep: Option<CustomerId>,
}

pub async fn page(paths::Merge(one, other): paths::Merge, visit: Visit, fields: Fields) -> Reply {
    let (db, actor) = (visit.db(), visit.actor()?);
    let pair = [customers::get(db, actor, one).await?, customers::get(db, actor, other).await?];
    let [one, other] = [pair[0].id, pair[1].id];
    if one == other {
        return Flash::info(t!("merged-already")).see(paths::Customer(one));
    }
    let has_account = pair.iter().any(|customer| customer.has_account);
    let may_keep = move |customer: &Customer| customer.has_account || !has_account;
    let choices = || pair.iter().filter(|customer| may_keep(customer)).map(|customer| customer.id);
    let typed = fields.read::<MergeForm>()?.keep;
    let kept = choices().find(|&id| Some(id) == typed).or(choices().min());

    visit.form(t!("merge-title"), fields, move || {
        let is_unconfirmed = pair.iter().any(Customer::has_unconfirmed_account);
        let cards = pair
            .iter()
            .enumerate()
            .map(|(index, customer)| card(customer, index + 1, may_keep(customer), Some(customer.id) == kept));
        let (cards, back) = (cards.collect_view(), back(paths::Customer(one), say(pair[0].shown_name())));
        let submit = match is_unconfirmed {
            true => view! { <Notice tone=Tone::Warn>{t!("merge-unconfirmed")}</Notice> }.into_any(),
            false => view! { <div class="actions"><button class="button primary">{t!("merge-submit")}</button></div> }
                .into_any(),
        };
        view! {
            <div class="medium">
                <Heading title=t!("merge-title") back />
                <Form action=paths::Merge(one, other)>
                    <div class="side-by-side">{cards}</div>
                    <p>{t!("merge-explained")}</p>
                    {has_account.then(|| view! { <p>{t!("merge-shows-account")}</p> })}
                    {submit}
                </Form>
                <Action to=paths::TellApart(one, other) label=t!("merge-not-the-same") />
            </div>
        }
    })
}

fn card(customer: &Customer, number: usize, may_keep: bool, is_kept: bool) -> AnyView {
    let choice = may_keep.then(|| {
        view! {
            <label class="check">
                <input type="radio" name="keep" value=customer.id.to_string() checked=is_kept />
                {t!("merge-keep", number, name = customer.shown_name())}
            </label>
        }
    });
    view! {
        <section class="card form">
            <h2><a href=paths::Customer(customer.id)>{say(customer.shown_name())}</a></h2>
            {facts(customer)}
            {choice}
        </section>
    }
    .into_any()
}

pub async fn submit(paths::Merge(one, other): paths::Merge, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let (kept, merged) = match fields.read::<MergeForm>()?.keep {
            Some(kept) if kept == one => (one, other),
            Some(kept) if kept == other => (other, one),
            _ => return Err(Error::invalid("keep", msg!("form-incomplete"))),
        };
        merges::merge(visit.db(), visit.actor()?, kept, merged).await.map(|is_merged| (is_merged, kept))
    };
    match outcome.await {
        Ok((true, kept)) => Flash::good(t!("merge-done")).see(paths::Customer(kept)),
        Ok((false, kept)) => Flash::info(t!("merged-already")).see(paths::Customer(kept)),
        Err(error) => page(paths::Merge(one, other), visit, fields.refused(error)?).await,
    }
}

pub async fn tell_apart(paths::TellApart(one, other): paths::TellApart, visit: Visit) -> Reply {
    let is_noted = duplicates::tell_apart(visit.db(), visit.actor()?, one, other).await?;
    let flash = if is_noted { Flash::good(t!("merge-told-apart")) } else { Flash::saved(false) };
    flash.see(paths::Customer(one))
}

pub async fn undo(paths::UndoMerge(id): paths::UndoMerge, visit: Visit) -> Reply {
    let is_undone = merges::undo(visit.db(), visit.actor()?, id).await?;
    let flash = if is_undone { Flash::good(t!("merge-undone")) } else { Flash::saved(false) };
    flash.see(paths::Customer(id))
}
