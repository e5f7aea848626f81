//! Reading the counts of unreserved areas from a map's form, and keeping what is left of each up to date.

use web_sys::{Element, HtmlInputElement};

use super::{dom, fill};

/// The price of each place that has been asked for.
pub fn prices(form: &Element) -> Vec<u64> {
    let of_area = |area: Element| {
        let count: u16 = match dom::first::<HtmlInputElement>(&area, "input") {
            Some(typed) => typed.value().parse().ok()?,
            None => dom::first::<Element>(&area, "option:checked")?.text_content()?.parse().ok()?,
        };
        Some(vec![area.get_attribute("data-price")?.parse().ok()?; count.into()])
    };
    dom::all(form, ".area").into_iter().filter_map(of_area).flatten().collect()
}

/// For each area in which a customer has picked places, their ids as an address spells them.
pub fn picked(form: &Element) -> impl Iterator<Item = String> {
    let options = dom::all::<Element>(form, ".area option:checked").into_iter();
    options.filter_map(|option| option.get_attribute("value")).filter(|ids| !ids.is_empty())
}

/// `letters` are the live feed's, for the whole hall.
pub fn recount(form: &Element, letters: &[u8]) {
    for label in dom::all(form, "[data-places]") {
        recount_one(&label, letters);
    }
}

fn recount_one(label: &Element, letters: &[u8]) -> Option<()> {
    let places = label.get_attribute("data-places")?;
    let (start, end) = places.split_once(' ')?;
    let free = letters.get(start.parse::<usize>().ok()?..end.parse().ok()?)?.iter().filter(|&&it| it == b'.').count();
    label.set_text_content(Some(&fill(&label.get_attribute(if free == 0 { "data-none" } else { "data-some" })?, free)));

    let area: Element = dom::closest(label, ".area")?;
    let open = free + area.get_attribute("data-own")?.parse::<usize>().ok()?;
    // A form leaves out a disabled option, so the chosen one stays as it is and the server says what is missing.
    for option in dom::all::<Element>(&area, "option:not(:checked)") {
        option.toggle_attribute_with_force("disabled", option.text_content()?.parse::<usize>().ok()? > open).ok()?;
    }
    Some(())
}
