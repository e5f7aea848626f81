//! From a performance's seat map to the confirming button.

mod chart;
pub mod choose;
pub mod review;
mod setbacks;

/// What a booking that is made now can expect.
fn cancelling(performance: &domain::inventory::Performance) -> String {
    match performance.cancel_deadline() {
        deadline if deadline.utc() <= performance.as_of => "A booking made now cannot be cancelled.".to_owned(),
        deadline => format!("You can cancel until {deadline}."),
    }
}
