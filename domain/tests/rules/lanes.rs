//! Admission control: each lane caps its own work and its own queue.

use base::{
    Error,
    limits::{Lane, Lanes, Permit},
};
use futures::{FutureExt, future::LocalBoxFuture};
use tokio::task::unconstrained;

const CONNECTIONS: usize = 12;

type Queue<'a> = Vec<LocalBoxFuture<'a, base::Result<Permit>>>;

/// Enters until it is refused, and returns those who work and those who queue.
fn fill(lanes: &Lanes, lane: Lane) -> (Vec<Permit>, Queue<'_>) {
    let (mut working, mut queue) = (Vec::new(), Vec::new());
    for _ in 0..1000 {
        let mut entering = unconstrained(lanes.enter(lane)).boxed_local();
        match (&mut entering).now_or_never() {
            Some(Ok(permit)) => working.push(permit),
            None => queue.push(entering),
            Some(Err(Error::Overloaded)) => return (working, queue),
            Some(Err(other)) => panic!("{other:?}"),
        }
    }
    panic!("{lane:?} never refused");
}

#[tokio::test]
async fn with_every_other_lane_full_connections_are_left_and_confirmations_go_in() {
    let lanes = Lanes::new(CONNECTIONS as u32);
    // Shortening has a pool of its own.
    let others = [Lane::Holding, Lane::Browsing, Lane::Passwords, Lane::Staff].map(|lane| fill(&lanes, lane));

    assert!(others.iter().map(|(working, _)| working.len()).sum::<usize>() < CONNECTIONS);
    assert_eq!(fill(&lanes, Lane::Confirming).0.len(), CONNECTIONS);
}

#[tokio::test]
async fn a_place_that_comes_free_goes_to_the_head_of_the_queue() {
    let lanes = Lanes::new(CONNECTIONS as u32);
    let (mut working, mut queue) = fill(&lanes, Lane::Browsing);

    working.pop();

    assert!(lanes.enter(Lane::Browsing).now_or_never().is_none());
    assert!((&mut queue[1]).now_or_never().is_none());
    assert!(matches!((&mut queue[0]).now_or_never(), Some(Ok(_))));
}

#[tokio::test]
async fn requests_that_are_abandoned_give_their_places_back() {
    let lanes = Lanes::new(CONNECTIONS as u32);
    let sizes = |(working, queue): (Vec<Permit>, Queue)| (working.len(), queue.len());

    for _ in 0..2 {
        assert_eq!(sizes(fill(&lanes, Lane::Confirming)), (CONNECTIONS, 12 * CONNECTIONS));
    }
}

#[tokio::test]
async fn strangers_cannot_take_more_than_half_of_the_staffs_queue() {
    let (lanes, usher, stranger) = (Lanes::new(CONNECTIONS as u32), 1, 2);
    lanes.know_as_staff(usher).await;
    let (_working, mut queue) = fill(&lanes, Lane::Staff);

    queue.truncate(queue.len() / 2);
    assert!(matches!(lanes.keep_room_for_staff(stranger), Err(Error::Overloaded)));
    lanes.keep_room_for_staff(usher).unwrap();
    queue.pop();
    lanes.keep_room_for_staff(stranger).unwrap();
}
