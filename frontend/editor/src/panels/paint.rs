//! Categories and marks for the selected seats. The categories' buttons are also the map's key.

use drafting::{Edit, Paint};
use leptos::prelude::*;

use crate::{
    bench::Bench,
    controls::{button, choice, form, group, hint, text},
};

pub fn view(bench: Bench) -> Vec<AnyView> {
    let (setup, words) = (bench.setup, &bench.setup.words.paint);
    let known = Memo::new(move |_| bench.draft(|draft| draft.categories.clone()));
    let swatch = move |Paint { name, color }| {
        let edit = Edit::Paint { category: name.clone(), color: None };
        view! {
            <button class="button" on:click=move |_| bench.apply(edit.clone())>
                <i class="seat" style=("--seat", color)></i>
                {name}
            </button>
        }
    };
    let swatches = move || known.get().into_iter().map(swatch).collect_view();

    let (category, color) = (RwSignal::new(String::new()), RwSignal::new(None::<&'static String>));
    let colors = setup.colors.iter().map(|(color, name)| (Some(color), name));
    let colors = choice(&words.color, color, [(None, &words.automatic)].into_iter().chain(colors));
    let fields = group("editor-fields", vec![text(&words.category, category), colors]);

    let marks = setup.marks.iter().map(|(code, name)| (Some(code), name)).chain([(None, &words.no_mark)]);
    let marks = marks.map(|(code, name)| button(name, move || bench.apply(Edit::Mark(code.cloned()))));
    vec![
        view! { <div class="editor-buttons">{swatches}</div> }.into_any(),
        form("form", vec![fields], &words.paint, move || {
            bench.apply(Edit::Paint { category: category.get(), color: color.get().cloned() });
        }),
        group("editor-fields", marks.collect()),
        hint(&words.hint),
    ]
}
