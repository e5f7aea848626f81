//! Switching features on and off, for everyone or for a share of users.

use std::collections::BTreeSet;

use base::{
    Error,
    flags::{self, EVERYONE, Flag},
    msg,
};
use leptos::prelude::*;

use crate::{
    components::{Form, Heading, Hidden, Select, options},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

const USUAL_SHARES: [u8; 8] = [0, 1, 5, 10, 25, 50, 90, EVERYONE];

pub async fn page(_: paths::Features, visit: Visit, fields: Fields) -> Reply {
    let shares = flags::load(visit.db()).await?;
    visit.form(t!("features"), stored(&shares).draw(fields), move || {
        let choices = shares.into_iter().map(|(flag, share)| {
            let offered = BTreeSet::from_iter(USUAL_SHARES.into_iter().chain([share]));
            let options = options(offered.into_iter().rev().map(|share| (share, say(flags::in_words(share)))));
            view! { <Select name=flag.name() label=say(flag.label()) options hint=when_off(flag) /> }
        });
        view! {
            <Heading title=t!("features") lead=t!("features-lead") />
            <Form class="card form measure" action=paths::Features>
                <Hidden name="was" />
                {choices.collect_view()}
                <div class="actions">
                    <button class="button primary">{t!("save")}</button>
                </div>
            </Form>
        }
    })
}

fn when_off(flag: Flag) -> String {
    match flag {
        Flag::CardPayments => t!("flag-card-payments-hint"),
        Flag::LiveMaps => t!("flag-live-maps-hint"),
        Flag::MakingLinks => t!("flag-making-links-hint"),
        Flag::ClickCounting => t!("flag-click-counting-hint"),
        Flag::Screening => t!("flag-screening-hint"),
        Flag::Events => t!("flag-events-hint"),
    }
}

fn stored(shares: &[(Flag, u8)]) -> Stored {
    shares.iter().fold(Stored::default(), |stored, (flag, share)| stored.with(flag.name(), say(flag.label()), share))
}

pub async fn save(_: paths::Features, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, old) = (visit.actor()?, flags::load(visit.db()).await?);
    let outcome = async {
        stored(&old).merge(&mut fields)?;
        let mut changes = Vec::new();
        for &(flag, was) in old.iter().filter(|(flag, _)| fields.has(flag.name())) {
            let share = fields.get(flag.name()).parse();
            let share = share.map_err(|_| Error::invalid(flag.name(), msg!("flag-share-out-of-range")))?;
            changes.extend((share != was).then_some((flag, share)));
        }
        flags::set(visit.db(), actor, &changes).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Features),
        Err(error) => page(paths::Features, visit, fields.refused(error)?).await,
    }
}
