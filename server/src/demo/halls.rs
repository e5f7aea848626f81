//! The demo's halls.

use base::{Result, messages::Language};
use ticketing::halls::{
    Area, Category, Mark, Plan, Seat, blueprint,
    blueprint::{RowLabels, Zone},
};

pub fn main_house(language: Language) -> Result<Plan> {
    let zone = |name: &str, rows, seats_per_row, widening, aisles: &[u16], curve| Zone {
        name: name.to_owned(),
        category: "A席".to_owned(),
        rows,
        seats_per_row,
        widening,
        aisles: aisles.to_vec(),
        curve,
        ..Zone::default()
    };
    let plan = blueprint::build(
        &[zone("1階", 18, 24, 7, &[4, 20], 46), zone("2階", 6, 38, 1, &[11, 27], 44), zone("3階", 6, 36, 0, &[18], 38)],
        language,
    )?;
    let categories = [("S席", "#a8323e"), ("A席", "#d9a036"), ("B席", "#2f7a78"), ("C席", "#4a66a8")]
        .map(|(name, color)| Category { name: name.to_owned(), color: color.to_owned() });
    Plan::new(plan.seats().iter().cloned().map(furnish).collect(), &categories, plan.shapes().to_vec())
}

fn furnish(mut seat: Seat) -> Seat {
    let (zone, row, central) = (seat.place.zone.as_str(), seat.place.row.as_str(), seat.at.x.abs() < 250.0);
    let category = match (zone, row) {
        ("1階", _) if central && row <= "L" => "S席",
        ("2階", "A" | "B") if central => "S席",
        ("1階", _) => "A席",
        ("2階", _) => "B席",
        _ => "C席",
    };
    seat.mark = match (zone, row, seat.place.number.as_str()) {
        ("1階", "R", "1" | "3" | "36" | "38") => Some(Mark::Wheelchair),
        ("1階", "R", "2" | "4" | "35" | "37") => Some(Mark::Companion),
        ("3階", "E" | "F", "1" | "36") => Some(Mark::RestrictedView),
        _ => None,
    };
    seat.category = category.to_owned();
    seat
}

pub fn atelier(language: Language) -> Result<Plan> {
    Plan::of_areas(&[Area::new("フロア", "自由席", 80)?], language)
}

pub fn studio(language: Language) -> Result<Plan> {
    blueprint::build(
        &[Zone {
            name: "客席".to_owned(),
            category: "指定席".to_owned(),
            rows: 6,
            seats_per_row: 10,
            widening: 2,
            aisles: vec![5],
            curve: 50,
            row_labels: RowLabels::Numbers,
            ..Zone::default()
        }],
        language,
    )
}
