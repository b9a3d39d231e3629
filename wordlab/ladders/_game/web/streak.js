// Dates, and the streak: puzzles in a row that were solved in time.

const HOUR = 3_600_000;

// Dates are text, and are counted in UTC, so no sum of hours can slip at a change of clocks.
export const noonOf = (date) => new Date(`${date}T12:00Z`);
export const addDays = (date, days) => new Date(+noonOf(date) + days * 24 * HOUR).toISOString().slice(0, 10);

export function localDate() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const justSeen = (play) => Date.now() - play.seen < HOUR;

// Whether solving a stored play now would count: up to its own day, and on the next if midnight came in mid-play.
export function inTime(play) {
  const today = localDate();
  if (today <= play.date) return true;
  if (today > addDays(play.date, 1) || !play.seen) return false;
  return play.outcome === "unfinished" || (play.outcome === "skipped" && justSeen(play));
}

function* datesBetween(first, last) {
  for (let date = first; date <= last; date = addDays(date, 1)) yield date;
}

export class Streak {
  // `dates` are those of this page's puzzles. The streak may have begun on an earlier page of the same game.
  constructor(store, dates) {
    Object.assign(this, { store, dates: new Set(dates), first: dates[0], last: dates.at(-1) });
    // A weekday that this page always leaves out is taken to be a day off outside its dates too.
    const weekday = (date) => noonOf(date).getUTCDay();
    const firstWeek = [...datesBetween(this.first, addDays(this.first, 6))].filter((date) => date <= this.last);
    const off = firstWeek.map(weekday).filter((day) => !dates.some((date) => weekday(date) === day));
    this.isUsuallyOff = (date) => dates.length >= 5 && off.includes(weekday(date));
  }

  // The dates with no puzzle, as this page and earlier ones have shown them to the player. One that has come stays a
  // day off, whatever a later page has on it.
  daysOff(since, today) {
    const from = [since, [this.first, today].sort()[0]].sort()[1];
    const to = [addDays(today, 366), [this.last, today].sort()[1]].sort()[0];
    const here = [...datesBetween(from, to)].filter((date) => !this.dates.has(date));
    const off = new Set([...this.store.daysOff.filter((date) => date <= today || date < from || date > to), ...here]);
    this.store.daysOff = [...off].sort();
    return off;
  }

  // A day off breaks nothing, nor does a puzzle that can still be solved in time.
  count(plays, today) {
    const datesOf = (test) => new Set(plays.filter(test).map((play) => play.date));
    const [won, lost, open] = [(play) => play.onTime, (play) => play.outcome === "gave-up", inTime].map(datesOf);
    const since = [...won, today].sort()[0];
    const off = this.daysOff(since, today);
    let [current, best] = [0, 0];
    for (const date of datesBetween(since, today)) {
      if (won.has(date)) current += 1;
      else if (lost.has(date) || !(date === today || open.has(date) || off.has(date) || this.isUsuallyOff(date))) current = 0;
      best = Math.max(best, current);
    }
    return { current, best };
  }
}
