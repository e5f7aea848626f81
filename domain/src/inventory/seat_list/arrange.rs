//! Supplying what a seat list does not say: where the seats are, and the stage.

use crate::inventory::{
    Plan, Point, Shape,
    blueprint::{ROW_PITCH, SEAT_PITCH, ZONE_GAP},
    geometry,
};

/// Each row centred, in reading order.
pub fn in_straight_rows(mut plan: Plan) -> Plan {
    let mut y = 0.0;
    for zone in plan.seats.chunk_by_mut(|a, b| a.place.zone == b.place.zone) {
        y += ZONE_GAP - ROW_PITCH;
        for row in zone.chunk_by_mut(|a, b| a.place.row == b.place.row) {
            y += ROW_PITCH;
            let middle = (row.len() - 1) as f64 / 2.0;
            for (index, seat) in row.iter_mut().enumerate() {
                seat.at = Point { x: (index as f64 - middle) * SEAT_PITCH, y };
            }
        }
    }
    plan
}

/// Only if the first row is in the upper half. Otherwise the stage is somewhere else.
pub fn add_stage(mut plan: Plan) -> Plan {
    let (low, high) = geometry::bounds(plan.seats.iter().map(|seat| seat.at));
    if plan.seats.first().is_some_and(|first| first.at.y <= low.y.midpoint(high.y)) {
        let pitch = geometry::pitch(&plan.seats);
        let front = Point { x: low.x.midpoint(high.x), y: low.y - 2.0 * pitch };
        plan.shapes.push(Shape::stage(
            front,
            ((high.x - low.x) * 0.6).max(5.0 * pitch),
            ((high.x - low.x) / 16.0).max(2.0 * pitch),
        ));
    }
    plan
}
