-- 5,000 customers, and the header of each. They have API tokens, since so many passwords would take minutes to hash.
with buyer as (insert into account (id, email, name, confirmed_at)
               select gen_random_uuid(), 'buyer' || number || '@example.com', 'A buyer', now()
               from generate_series(1, 5000) as number returning id),
     issued as (insert into api_token (id, account_id, name, hash) select id, id, 'Bench', sha256(id::text::bytea) from buyer)
select 'authorization: Bearer ' || id from buyer;
