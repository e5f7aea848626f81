-- Only the first $2 records that match are ranked, so that one letter is as quick as a whole name. First come names
-- that begin so, then details that end so, as a phone number does with its last four digits.
with matching as materialized (
    select person_id, name, reading, search_keys from customer
    where search_keys @@ (select customer_query($1, ':*')) limit $2
), ranked as (
    select person_id, min(coalesce(reading, name) collate "ja-x-icu") as reading,
           bool_or(starts_with(search_key(name), key) or starts_with(search_key(reading), key)) is true as begins,
           bool_or(search_keys @@ (select customer_query($1, ''))) as ends
    from matching, (select search_key($1) as key offset 0) as typed
    group by person_id)
select person_id as "id!: CustomerId", (select count(*) from matching) = $2 as "is_cut!"
from ranked order by begins desc, ends desc, reading, person_id offset $3 limit $4
