-- Feature flags. One that has no row is on for everyone.

create table feature_flag (
    name  text primary key,
    -- The percentage of users for whom it is on.
    share smallint not null check (share between 0 and 100)
);

insert into feature_flag select 'click_counting', 0 from link_policy where not count_clicks;
alter table link_policy drop column count_clicks;
