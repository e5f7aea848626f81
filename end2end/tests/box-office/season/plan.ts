// What happens in the season. The books are checked against figures that are worked out from these alone.

import { daysAhead } from "../../../support/scene";

export const HALL = { rows: 20, seatsPerRow: 20 };
export const [FIRST_PRICE, PRICE] = [5000, 5500];

/** Read once, so that a run across midnight keeps its days. */
export const DAYS = Array.from({ length: 7 }, (_, day) => daysAhead(120 + day));
export const NEW_START = `${daysAhead(140)}T19:00`;
/** Every evening and three matinées, in order. */
export const STARTS = DAYS.flatMap((day, index) => [
  ...([2, 5, 6].includes(index) ? [`${day}T14:00`] : []),
  `${day}T19:00`,
]);

/** Each `date` is a place in STARTS. */
export const PRESS_NIGHT = { date: 0, block: [9, 10, 11, 12, 13, 14], critic: 2, broadcaster: 1 };
export const CALLER = { date: PRESS_NIGHT.date, seats: [1, 2, 3] };
export const SCHOOL = { date: 2, asked: 60, coming: 57, teachers: 4, price: 2000 };
export const AGENCY = { date: 4, name: "Harbour Tickets", percent: 8.5, returned: [14, 15, 16, 17, 18, 19, 20] };
export const POSTPONED = { date: 5, keeper: 2, leaver: [1, 2, 3, 4], toRing: [7] };
export const TRANSFER = { from: 6, to: 8, seats: [5, 6, 7, 8, 9] };

export const schoolBill = (seats: number) => (seats - SCHOOL.teachers) * SCHOOL.price;

const sold = HALL.seatsPerRow - AGENCY.returned.length;
const commission = Math.floor((sold * PRICE * AGENCY.percent) / 100);
/** The agency is given one whole row. */
export const AGENCY_SALES = { sold, gross: sold * PRICE, commission, net: sold * PRICE - commission };

export function yen(amount: number) {
  return amount.toLocaleString("en", { style: "currency", currency: "JPY" });
}
