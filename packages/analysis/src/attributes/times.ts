// What `cron` and `schedule` check.
import { elementsOf, isSet, scalarText, type TypeRules, type Wanted } from './wanted.ts';

const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

function cronField(min: number, max: number, names: readonly string[] = []): Wanted {
  const integer = (value: number): boolean => value >= min && value <= max;
  const isName = (text: string): boolean => names.some((name) => text === name || text === name.slice(0, 3));
  return {
    is: `from ${min} to ${max}${names.length > 0 ? ', a name' : ''}, a range of numbers or a step such as '*/2'`,
    help: 'list several in an Array',
    text: (text) =>
      /^\d+$/m.test(text)
        ? integer(parseInt(text))
        : /^(?:absent|(?:\*|\d+(?:-\d+)?)(?:\/\d+)?)$/m.test(text) || isName(text.toLowerCase()),
    integer,
    array: 'each',
  };
}

const FIELDS: Readonly<Record<string, Wanted>> = {
  minute: cronField(0, 59),
  hour: cronField(0, 23),
  weekday: cronField(0, 7, WEEKDAYS),
  month: cronField(1, 12, MONTHS),
  monthday: cronField(1, 31),
};

export const cron: TypeRules = {
  values: {
    ...FIELDS,
    command: { is: 'a String', text: true, array: 'each' },
    special: {
      is: "a name without '@', such as 'reboot' or 'daily'",
      text: /^(?:reboot|yearly|annually|monthly|weekly|daily|midnight|hourly|absent)$/,
      array: 'each',
    },
    environment: { is: "'NAME=value', or an Array of those", text: /^(?:\s*\w+\s*=|absent$)/m, array: 'each' },
  },
  *check({ attributes }) {
    const isGiven = (name: string): boolean =>
      !/^(?:absent|\*)$/.test(scalarText(elementsOf(attributes.get(name))[0]) ?? '*');
    const field = isGiven('special') && Object.keys(FIELDS).find(isGiven);
    if (field) yield { attribute: field, message: `a cron cannot have both 'special' and '${field}'` };
  },
};

function isTimeRange(text: string): boolean {
  const ends = text.split('-').map((end) => end.split(':').map((part) => parseInt(part) || 0));
  const isTime = ([hour = 0, minute = 0]: number[]): boolean => hour < 24 && minute < 60;
  return /\d\s*-\s*\d/.test(text) && ends.length === 2 && ends.every(isTime);
}

export const schedule: TypeRules = {
  values: {
    range: { is: "two times of day up to 23:59, as in '2:00 - 4:30'", text: isTimeRange, array: 'each' },
    repeat: { is: 'a number', text: /^\d+$/m, integer: true },
    weekday: {
      is: 'the name of a day or a number from 0 to 6',
      help: 'list several in an Array',
      text: /^(?:[0-6]|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)$/im,
      integer: (day) => day >= 0 && day <= 6,
      array: 'each',
    },
  },
  reads: ['periodmatch'],
  *check({ attributes }) {
    const repeat = attributes.get('repeat');
    if (scalarText(attributes.get('periodmatch')) === 'number' && isSet(repeat) && (scalarText(repeat) ?? '1') !== '1')
      yield { attribute: 'repeat', message: "a schedule repeats only with 'periodmatch => distance'" };
  },
};
