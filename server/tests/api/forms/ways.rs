//! The ways to send a form, and what must hold after each.

use super::{
    effect::{Effect, Watch},
    entry::{Entry, Step},
};
use crate::{
    browser::{Browser, Filled, Page, path_of},
    cases::encoded,
    site::{PASSWORD, Site},
};

type Verdict<T = ()> = Result<T, String>;

#[derive(Clone, Copy, Debug)]
pub enum Way {
    TappedTwice,
    AgainAfterBack,
    AfterSomeoneSentTheSame,
    AfterSomeoneSavedOtherValues,
    AfterTheSessionEnded,
    WithItsAnswerLost,
}

impl Way {
    pub fn all_for(entry: &Entry) -> impl Iterator<Item = Self> {
        [Self::TappedTwice, Self::AgainAfterBack, Self::AfterSomeoneSentTheSame, Self::WithItsAnswerLost]
            .into_iter()
            .chain(entry.rival.is_some().then_some(Self::AfterSomeoneSavedOtherValues))
            .chain((!entry.is_sessionless).then_some(Self::AfterTheSessionEnded))
    }
}

/// What one sending does when nothing goes wrong.
pub struct Plain {
    effect: Effect,
    says_so: bool,
    ends_signed_in: bool,
}

/// A form with records of its own.
pub struct Trial<'a> {
    pub site: &'a Site,
    pub watch: &'a Watch,
    pub entry: Entry,
    /// The names of accounts. A guest has none.
    pub sender: Option<String>,
    pub someone_else: Option<String>,
}

/// Someone whose finger is on the button.
struct Poised {
    browser: Browser,
    page: Page,
    form: Filled,
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

fn is_no_dead_end(page: &Page) -> Verdict {
    ensure(!page.is_a_bare_error(), || format!("a bare error page, {page}"))
}

fn reports_no_failure(page: &Page) -> Verdict {
    is_no_dead_end(page)?;
    ensure(page.answer.status == 200 && page.said("bad").is_empty(), || format!("reports a failure, {page}"))
}

impl Plain {
    async fn is_matched_by(&self, browser: &Browser, page: &Page) -> Verdict {
        reports_no_failure(page)?;
        let is_signed_in = browser.visitor().is_signed_in().await;
        ensure(is_signed_in == self.ends_signed_in, || format!("signed in is {is_signed_in}, on {page}"))?;
        self.is_told_on(page)
    }

    fn is_told_on(&self, page: &Page) -> Verdict {
        ensure(!self.says_so || !page.notices().is_empty(), || format!("{page} does not say what happened"))
    }

    fn has_the(&self, effect: &Effect) -> Verdict {
        ensure(*effect == self.effect, || format!("{effect:?}, where one sending has {:?}", self.effect))
    }
}

/// For a sending that must change nothing. It may claim only what `first` did, if it is the same sending again.
fn is_idle(effect: &Effect, page: &Page, first: Option<&Page>) -> Verdict {
    ensure(effect.is_nothing(), || format!("a second change, {effect:?}, and {page}"))?;
    let claims = page.said("good");
    let is_true = claims.is_empty() || first.is_some_and(|first| first.said("good") == claims);
    ensure(is_true, || format!("claims success though nothing changed, {page}"))
}

impl Trial<'_> {
    pub async fn plainly(&self) -> Verdict<Plain> {
        let Poised { mut browser, form, .. } = self.poised().await?;
        let (page, effect) = self.send(&mut browser, &form).await;
        reports_no_failure(&page)?;
        ensure(effect.is_nothing() == self.entry.is_unstored, || format!("{effect:?}, and {page}"))?;
        let ends_signed_in = browser.visitor().is_signed_in().await;
        Ok(Plain { effect, says_so: !page.said("good").is_empty(), ends_signed_in })
    }

    pub async fn run(&self, way: Way, plain: &Plain) -> Verdict {
        let poised = self.poised().await?;
        match way {
            Way::TappedTwice => self.tapped_twice(poised, plain).await,
            Way::AgainAfterBack => self.again_after_back(poised, plain).await,
            Way::AfterSomeoneSentTheSame => self.after_someone_sent_the_same(poised, plain).await,
            Way::AfterSomeoneSavedOtherValues => self.after_someone_saved_other_values(poised).await,
            Way::AfterTheSessionEnded => self.after_the_session_ended(poised, plain).await,
            Way::WithItsAnswerLost => self.with_its_answer_lost(poised, plain).await,
        }
    }

    /// The browser heeds only one of the answers, and it may be either.
    async fn tapped_twice(&self, Poised { browser, form, .. }: Poised, plain: &Plain) -> Verdict {
        let (before, mut one, mut other) = (self.watch.rows().await, browser.clone(), browser);
        let pages = tokio::join!(one.send(&form), other.send(&form));
        plain.has_the(&self.watch.since(&before).await)?;
        plain.is_matched_by(&one, &pages.0).await?;
        plain.is_matched_by(&other, &pages.1).await?;
        let claims = (pages.0.said("good"), pages.1.said("good"));
        ensure(claims.0.is_empty() || claims.1.is_empty() || claims.0 == claims.1, || format!("claims {claims:?}"))
    }

    async fn again_after_back(&self, Poised { mut browser, page, form }: Poised, plain: &Plain) -> Verdict {
        let session = browser.session();
        let first = browser.send(&form).await;
        let before = self.watch.rows().await;
        let redrawn = browser.open(&page.address).await;
        // What was removed is rightly not found.
        ensure(!redrawn.is_a_bare_error() || redrawn.answer.status == 404, || format!("Back leads to {redrawn}"))?;
        let again = match self.entry.form.fill_on(&redrawn) {
            Ok(again) if !self.entry.offers_anew => again,
            // A browser may show the page as it was left, unless the session has changed.
            _ if browser.session() == session => form.clone(),
            _ => return ensure(redrawn.said("bad").is_empty(), || format!("Back reports a failure, {redrawn}")),
        };
        let second = browser.send(&again).await;
        let is_the_same = again.fields() == form.fields();
        is_idle(&self.watch.since(&before).await, &second, is_the_same.then_some(&first))?;
        plain.is_matched_by(&browser, &second).await
    }

    async fn after_someone_sent_the_same(&self, Poised { mut browser, form, .. }: Poised, plain: &Plain) -> Verdict {
        let (theirs, their_page) = self.someone_else_sends(&self.entry.form).await?;
        let (page, effect) = self.send(&mut browser, &form).await;
        if self.entry.adds {
            plain.has_the(&effect)?;
            return plain.is_matched_by(&browser, &page).await;
        }
        // Two drawings of one hold's review have one key, so the second is the first sending again.
        let is_the_same = self.sender == self.someone_else && theirs.fields() == form.fields();
        is_idle(&effect, &page, is_the_same.then_some(&their_page))?;
        is_no_dead_end(&page)?;
        plain.is_told_on(&page)
    }

    async fn after_someone_saved_other_values(&self, Poised { mut browser, form, .. }: Poised) -> Verdict {
        self.someone_else_sends(self.entry.rival.as_ref().unwrap()).await?;
        let (page, effect) = self.send(&mut browser, &form).await;
        ensure(effect.is_nothing(), || format!("undoes a change that its sender never saw, {page}"))?;
        is_idle(&effect, &page, None)?;
        is_no_dead_end(&page)?;
        let is_told = !page.said("bad").is_empty() || !page.said("warn").is_empty();
        ensure(is_told, || format!("{page} does not say that nothing was saved"))
    }

    async fn after_the_session_ended(&self, Poised { mut browser, page, form }: Poised, plain: &Plain) -> Verdict {
        browser.visitor().delete("/api/v1/session").await.expect(204);
        let before = self.watch.rows().await;
        let asked = browser.send(&form).await;
        let (name, password) = (self.sender.as_ref().unwrap(), encoded(PASSWORD));
        let sign_in = asked.fill("/auth/sign-in", &format!("email={name}@example.com&password={password}"))?;
        let mut back = browser.send(&sign_in).await;
        let effect = self.watch.since(&before).await;
        is_idle(&effect, &asked, None)?;
        is_idle(&effect, &back, None)?;
        reports_no_failure(&back)?;

        let was_on = [&page.address, &self.entry.page].map(|address| path_of(address));
        ensure(was_on.contains(&path_of(&back.address)), || format!("signing in leads to {back}"))?;
        let kept = |form: Filled| {
            ensure(form.typed_anew.is_empty(), || format!("signing in loses {:?}", form.typed_anew)).map(|()| form)
        };
        if let Some(first) = self.entry.first.as_ref().filter(|_| self.entry.form.fill_on(&back).is_err()) {
            back = browser.send(&kept(first.fill_on(&back)?)?).await;
        }
        let page = browser.send(&kept(self.entry.form.fill_on(&back)?)?).await;
        plain.is_matched_by(&browser, &page).await?;
        plain.has_the(&self.watch.since(&before).await)
    }

    /// Nothing of the first answer reaches the browser, not even its cookies.
    async fn with_its_answer_lost(&self, Poised { mut browser, form, .. }: Poised, plain: &Plain) -> Verdict {
        let lost = browser.clone().send(&form).await;
        let (page, effect) = self.send(&mut browser, &form).await;
        is_idle(&effect, &page, Some(&lost))?;
        plain.is_matched_by(&browser, &page).await
    }

    async fn poised(&self) -> Verdict<Poised> {
        self.up_to(&self.entry.form, self.sender.as_deref()).await
    }

    async fn someone_else_sends(&self, step: &Step) -> Verdict<(Filled, Page)> {
        let Poised { mut browser, form, .. } = self.up_to(step, self.someone_else.as_deref()).await?;
        let page = browser.send(&form).await;
        reports_no_failure(&page).map_err(|fault| format!("for the other person, it {fault}"))?;
        Ok((form, page))
    }

    async fn up_to(&self, step: &Step, account: Option<&str>) -> Verdict<Poised> {
        let mut browser = match account {
            Some(name) => Browser::of(&self.site.sign_in(name).await),
            None => Browser::of(&self.site.guest),
        };
        let mut page = browser.open(&self.entry.page).await;
        if let Some(first) = &self.entry.first {
            page = browser.send(&first.fill_on(&page)?).await;
        }
        Ok(Poised { form: step.fill_on(&page)?, browser, page })
    }

    async fn send(&self, browser: &mut Browser, form: &Filled) -> (Page, Effect) {
        let before = self.watch.rows().await;
        (browser.send(form).await, self.watch.since(&before).await)
    }
}
