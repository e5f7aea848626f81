-- The sites that have sent the most people in the last week.
SELECT referrer, sum(clicks) AS total
FROM link_events FINAL
WHERE kind = 'clicked' AND device != 'bot' AND referrer != '' AND at > now() - INTERVAL 7 DAY
GROUP BY referrer
ORDER BY total DESC, referrer
LIMIT 100;
