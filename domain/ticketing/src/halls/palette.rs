//! The colours that categories are drawn in.

use super::Plan;

/// For each category, its fill, and black or white for the number on it, whichever stands out more.
/// Plans do repeat a colour, and two prices must not look alike, so each repeat is darker.
pub fn swatches(plan: &Plan) -> impl Iterator<Item = (String, &'static str)> {
    let categories = plan.categories();
    categories.iter().enumerate().map(|(index, category)| {
        let repeats = categories[..index].iter().filter(|other| other.color == category.color);
        let shade = 0.62_f64.powi(repeats.count() as i32);
        let rgb = u32::from_str_radix(category.color.trim_start_matches('#'), 16).unwrap_or(0);
        let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| (f64::from(byte) * shade) as u8);

        let light = |byte: u8| (f64::from(byte) / 255.0).powf(2.2);
        let luminance = 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue);
        (format!("#{red:02x}{green:02x}{blue:02x}"), if luminance > 0.18 { "#000" } else { "#fff" })
    })
}

#[cfg(test)]
mod tests {
    use base::messages::Language;

    use super::*;
    use crate::halls::{Category, blueprint, blueprint::Zone};

    #[test]
    fn a_repeated_colour_is_drawn_darker_and_its_numbers_stay_legible() {
        let zone = |name: &str| Zone {
            name: name.into(),
            category: name.into(),
            rows: 1,
            seats_per_row: 1,
            ..Zone::default()
        };
        let seats = blueprint::build(&[zone("A"), zone("B")], Language::english()).unwrap().seats().to_vec();
        let same = ["A", "B"].map(|name| Category { name: name.into(), color: "#c86464".into() });
        let drawn: Vec<_> = swatches(&Plan::new(seats, &same, Vec::new()).unwrap()).collect();
        assert_eq!(drawn, [("#c86464".to_owned(), "#000"), ("#7c3e3e".to_owned(), "#fff")]);
    }
}
