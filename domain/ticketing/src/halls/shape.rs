//! The limits of a plan's shapes, and the words on them.

use base::{
    Result,
    messages::{Language, ToValue, Value},
    msg, text,
};

use super::{Caption, Point, Shape, refusals::faulty};

/// The stage that Zaseki draws is named in the reader's language, whichever the hall was made in.
pub fn caption_label(caption: &Caption) -> Value {
    let stage = msg!("plan-stage");
    if Language::all().any(|language| language.say(&stage) == caption.text) {
        stage.to_value()
    } else {
        caption.text.to_value()
    }
}

pub(super) fn checked(mut shape: Shape) -> Result<Shape> {
    let extent = shape.extent();
    if extent.len() > 1000 || !extent.into_iter().all(Point::is_drawable) {
        return Err(faulty(msg!("plan-shape-too-large")));
    }
    if let Some(caption) = &mut shape.caption {
        caption.text = text::line("caption", &caption.text, 200).map_err(|cause| faulty(cause.message()))?;
    }
    Ok(shape)
}
