-- Lotteries.

create table lottery (
    id uuid primary key
);

-- While a lottery has the date, nobody else can book it online.
alter table performance add column lottery_id uuid references lottery;
