//! The sales in one currency: the main figures, the charts and the tables.

use std::cmp::Reverse;

use leptos::prelude::*;
use ticketing::reports::{
    Span,
    sales_report::{Book, By, Figure, Figures, Key},
};

use crate::{
    components::{MoneyChart, Ranking, Table},
    request::{paths, say, t},
};

/// The longest that a ranking gets. The tables have the rest.
const RANKED: usize = 6;

/// `is_one_of_several`: each heading then names the currency.
pub fn view(book: &Book, span: Span, is_one_of_several: bool) -> AnyView {
    let currency = book.currency;
    let titled = |title: String| match is_one_of_several {
        true => t!("books-in-currency", title, currency = currency.code()),
        false => title,
    };
    let main = [Figure::Tickets, Figure::Total, Figure::Refunds, Figure::Paid, Figure::Due].map(|figure| {
        view! {
            <div>
                <dt>{say(figure.label())}</dt>
                <dd>{worded(book, book.total, figure)}</dd>
            </div>
        }
    });
    let left_out = (book.total.unconfirmed != 0).then(|| {
        view! { <p class="muted">{t!("books-left-out", amount = currency.amount(book.total.unconfirmed))}</p> }
    });
    let by_day = book.lines(By::Day).filter_map(|(key, figures)| match key {
        Key::Day(day) => Some((*day, figures.get(Figure::Total))),
        _ => None,
    });
    let by_day: Vec<_> = by_day.collect();
    let rankings = [By::Performance, By::TicketType, By::Channel, By::Method].map(|by| ranking(book, by));
    let tables = By::ALL.map(|by| table(book, by, titled(say(by.title()))));
    let (title, days) = (titled(t!("books-summary")), span.from..=span.to);
    view! {
        <section class="card form">
            <h2>{title}</h2>
            <dl class="figures plain sums">{main}</dl>
            {left_out}
            <MoneyChart by_day days currency />
            <div class="pairs">{rankings}</div>
        </section>
        {tables}
    }
    .into_any()
}

fn ranking(book: &Book, by: By) -> Option<AnyView> {
    let sold = book.lines(by).filter(|(_, figures)| figures.tickets > 0);
    let mut rows: Vec<_> = sold.map(|(key, figures)| (say(key), figures.tickets)).collect();
    rows.sort_by_key(|(_, tickets)| Reverse(*tickets));
    rows.truncate(RANKED);
    let title = t!("books-most-tickets", by = by.name());
    (rows.len() > 1).then(|| view! { <Ranking title rows /> }.into_any())
}

fn table(book: &Book, by: By, label: String) -> AnyView {
    let row = |name: AnyView, figures: Figures, class: Option<&'static str>| {
        let cells = by.figures().iter().map(|&figure| {
            view! { <td data-label=say(figure.label())>{worded(book, figures, figure)}</td> }
        });
        view! { <tr class=class><td>{name}</td>{cells.collect_view()}</tr> }.into_any()
    };
    let lines = book.lines(by).map(|(key, figures)| {
        let name = match key.performance() {
            Some(performance) => view! { <a href=paths::Dashboard(performance.id)>{say(key)}</a> }.into_any(),
            None => say(key).into_any(),
        };
        row(name, figures, None)
    });
    let rows: Vec<_> = lines.chain([row(t!("dashboard-in-all").into_any(), book.total, Some("total"))]).collect();
    let headings = by.figures().iter().map(|figure| figure.label());
    let columns: Vec<_> = [by.heading()].into_iter().chain(headings).map(say).collect();
    let hint = (by == By::TaxRate).then(|| view! { <p class="hint">{t!("books-tax-hint")}</p> });
    view! {
        <h2>{label.clone()}</h2>
        <div class="amounts">
            <Table label columns>{rows}</Table>
        </div>
        {hint}
    }
    .into_any()
}

fn worded(book: &Book, figures: Figures, figure: Figure) -> String {
    if figure == Figure::Tickets { say(figures.tickets) } else { say(book.currency.amount(figures.get(figure))) }
}
