-- Those whose links of the last month have been reported, or who made more than 1,000.
-- A maker is an account's id. An empty one stands for all who were signed out.
SELECT maker, count() AS links, uniqExact(host) AS hosts, countIf(reports > 0) AS reported_links
FROM (
    SELECT code, maker, host
    FROM link_events FINAL
    WHERE kind = 'created' AND at > now() - INTERVAL 30 DAY
) AS made
LEFT JOIN (
    SELECT code, count() AS reports
    FROM link_events FINAL
    WHERE kind = 'reported' AND at > now() - INTERVAL 30 DAY
    GROUP BY code
) AS reported USING (code)
GROUP BY maker
HAVING reported_links > 0 OR links > 1000
ORDER BY reported_links DESC, links DESC
LIMIT 100;
