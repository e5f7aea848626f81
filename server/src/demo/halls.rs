//! The demo's two halls.

use base::Result;
use ticketing::halls::{
    Category, Mark, Plan, Seat, blueprint,
    blueprint::{RowLabels, Zone},
};

pub fn main_house() -> Result<Plan> {
    let zone = |name: &str, rows, seats_per_row, widening, aisles: &[u16], curve| Zone {
        name: name.to_owned(),
        category: "Standard".to_owned(),
        rows,
        seats_per_row,
        widening,
        aisles: aisles.to_vec(),
        curve,
        ..Zone::default()
    };
    let plan = blueprint::build(&[
        zone("Stalls", 18, 24, 7, &[4, 20], 46),
        zone("Circle", 6, 38, 1, &[11, 27], 44),
        zone("Balcony", 6, 36, 0, &[18], 38),
    ])?;
    let categories = [("Premium", "#a8323e"), ("Standard", "#d9a036"), ("Upper", "#2f7a78"), ("Gallery", "#4a66a8")]
        .map(|(name, color)| Category { name: name.to_owned(), color: color.to_owned() });
    Plan::new(plan.seats().iter().cloned().map(furnish).collect(), &categories, plan.shapes().to_vec())
}

fn furnish(mut seat: Seat) -> Seat {
    let (zone, row, central) = (seat.place.zone.as_str(), seat.place.row.as_str(), seat.at.x.abs() < 250.0);
    let category = match (zone, row) {
        ("Stalls", _) if central && row <= "L" => "Premium",
        ("Circle", "A" | "B") if central => "Premium",
        ("Stalls", _) => "Standard",
        ("Circle", _) => "Upper",
        _ => "Gallery",
    };
    seat.mark = match (zone, row, seat.place.number.as_str()) {
        ("Stalls", "R", "1" | "3" | "36" | "38") => Some(Mark::Wheelchair),
        ("Stalls", "R", "2" | "4" | "35" | "37") => Some(Mark::Companion),
        ("Balcony", "E" | "F", "1" | "36") => Some(Mark::RestrictedView),
        _ => None,
    };
    seat.category = category.to_owned();
    seat
}

pub fn studio() -> Result<Plan> {
    blueprint::build(&[Zone {
        name: "Studio".to_owned(),
        category: "Standard".to_owned(),
        rows: 6,
        seats_per_row: 10,
        widening: 2,
        aisles: vec![5],
        curve: 50,
        row_labels: RowLabels::Numbers,
        ..Zone::default()
    }])
}
