import { memoizeText } from '../../base/memoize';
import type { Environment } from '../../toolkit/environment';

const NUMERIC_DATE = { year: 'numeric', month: 'numeric', day: 'numeric' } as const;
const TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' } as const;

const STYLES = {
  date: { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' },
  time: TIME,
  both: { ...NUMERIC_DATE, ...TIME },
} as const;

/** The locale that Node takes from this environment; empty when that is left to the system. */
function localeOf(env: Environment): string {
  const value = env('LC_ALL')?.value || env('LC_MESSAGES')?.value || env('LANG')?.value;
  if (!value) return '';
  const [, language, region] = /^([a-z]{2,3})(?:[_-]([A-Z]{2}))?(?:$|[.@])/.exec(value) ?? [];
  return language ? [language, region].filter(Boolean).join('-') : 'en-US';
}

// Making a formatter or a collator costs far more than using one.
const formatterFor = memoizeText(16, (key) => {
  const [style, locale, timeZone] = key.split('|') as [keyof typeof STYLES, string, string];
  const formatter = (zone?: string): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale || undefined, { ...STYLES[style], timeZone: zone });
  try {
    return formatter(timeZone || undefined);
  } catch {
    // TZ may also be a rule or a path, which only the system understands.
    return formatter();
  }
});

const collatorFor = memoizeText(4, (locale) => new Intl.Collator(locale || undefined));

export const formatDate = (env: Environment, style: keyof typeof STYLES, date: Date): string =>
  formatterFor([style, localeOf(env), env('TZ')?.value ?? ''].join('|')).format(date);

export const collatorOf = (env: Environment): Intl.Collator => collatorFor(localeOf(env));
