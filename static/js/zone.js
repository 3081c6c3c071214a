// Tells the server the reader's time zone, in which it then draws every date and time.

const YEAR_SECONDS = 365 * 24 * 60 * 60;

document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
