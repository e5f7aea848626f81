//! The books: sales, advances, settlements and the cash-ups.

mod advances;
mod cash_up;
mod cash_up_sheet;
mod cash_ups;
mod sales;
mod sales_book;
mod settlement;

use base::{Result, limits::Lane::*};
use leptos::prelude::*;
use ticketing::reports::Span;

use crate::{
    components::Field,
    request::{Fields, Right::*, Route, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(sales::page, Staff, Operator),
        Route::get(sales::csv, Staff, Operator),
        Route::get(sales::xlsx, Staff, Operator),
        Route::get(advances::page, Staff, Operator),
        Route::get(advances::csv, Staff, Operator),
        Route::get(settlement::page, Staff, Operator).by_show(),
        Route::get(settlement::csv, Staff, Operator).by_show(),
        Route::get(cash_ups::page, Staff, Operator),
        Route::get(cash_up::page, Staff, Door).by_show(),
        Route::post(cash_up::submit, Staff, Door).by_show(),
    ]
    .into_iter()
}

/// For a `SpanForm`: the days that are shown, or else those that were typed, and their fault.
fn chosen(span: Result<Span>, fields: Fields) -> Result<(Option<Span>, Fields)> {
    Ok(match span {
        Ok(span) => (Some(span), fields.with("from", span.from).with("to", span.to)),
        Err(error) => (None, fields.refused(error)?),
    })
}

/// The children are the rest of the query.
#[component]
fn SpanForm(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <form class="choose-days no-print">
            <Field name="from" kind="date" label=t!("books-from") />
            <Field name="to" kind="date" label=t!("books-to") />
            {children.map(|children| children())}
            <button class="button">{t!("books-show")}</button>
        </form>
    }
}
