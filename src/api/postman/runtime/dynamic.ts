/** Postman's dynamic variables, such as `{{$guid}}`. Each gives a new value of the same kind as Postman's. */
import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { daysFromNow } from '../../runtime/values.js';

type Maker = () => string | number | boolean;

const many = (count: number, make: Maker, between = ''): string =>
  Array.from({ length: count }, () => make()).join(between);
const oneOf = (choices: string) => (): string => choices.split('|')[randomInt(choices.split('|').length)] ?? '';
const digits = (count: number): string => many(count, () => randomInt(1, 10));
const hex = (bytes: number): string => randomBytes(bytes).toString('hex');
const word = (): string => many(4, () => oneOf('b|d|f|g|k|l|m|n|p|r|s|t|v')() + oneOf('a|e|i|o|u')());
const name = (): string => word().replace(/^./, (letter) => letter.toUpperCase());
const sentence = (): string => `${name()} ${many(5, word, ' ')}.`;
const date = (least: number, most: number) => (): string => new Date(daysFromNow(randomInt(least, most))).toString();

/** By the name without `$random`. The first that fits is used. */
const RANDOM: [RegExp, Maker][] = [
  [/^UUID$/, randomUUID],
  [/^Int$/, () => randomInt(1001)],
  [/^Boolean$/, () => randomInt(2) === 1],
  [/^AlphaNumeric$/, () => randomInt(36).toString(36)],
  [/^Password$/, () => name() + digits(7)],
  [/Email$/, () => `${word()}${digits(3)}@example.com`],
  [/^UserName$/, () => name() + digits(2)],
  [/^PhoneNumber$/, () => `${digits(3)}-${digits(3)}-${digits(4)}`],
  [/^PhoneNumberExt$/, () => `${digits(2)}-${digits(3)}-${digits(3)}-${digits(4)}`],
  [/^Price$/, () => `${randomInt(1, 1000)}.00`],
  [/^BankAccount$/, () => digits(8)],
  [/^CreditCardMask$/, () => digits(4)],
  [/^BankAccountIban$/, () => `DE${digits(20)}`],
  [/^BankAccountBic$/, () => `${word().slice(4).toUpperCase()}DEFF`],
  [/^Bitcoin$/, () => `1${hex(15)}`],
  [/^L(?:at|ong)itude$/, () => (Math.random() * 180 - 90).toFixed(4)],
  [/^StreetAddress$/, () => `${digits(3)} ${name()} Street`],
  [/^Country$/, oneOf('Brazil|Canada|France|Germany|India|Japan|Kenya')],
  [/^CountryCode$/, oneOf('BR|CA|FR|DE|IN|JP|KE')],
  [/^CurrencyCode$/, oneOf('USD|EUR|GBP|JPY')],
  [/^CurrencySymbol$/, oneOf('$|€|£|¥')],
  [/^Locale$/, oneOf('en|de|fr|ja')],
  [/^TransactionType$/, oneOf('deposit|withdrawal|payment|invoice')],
  [/^Color$/, oneOf('red|green|blue|teal|olive')],
  [/^HexColor$/, () => `#${hex(3)}`],
  [/^DatePast$/, date(-365, -1)],
  [/^DateRecent$/, date(-2, 0)],
  [/^DateFuture$/, date(1, 365)],
  [/^Month$/, oneOf('January|April|July|October')],
  [/^Weekday$/, oneOf('Monday|Wednesday|Friday|Sunday')],
  [/^IP$/, () => `192.0.2.${randomInt(1, 255)}`],
  [/^IPV6$/, () => `2001:0db8:${many(6, () => hex(2), ':')}`],
  [/^MACAddress$/, () => many(6, () => hex(1), ':')],
  [/^Protocol$/, oneOf('http|https')],
  [/^ImageDataUri$/, () => `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"/>')}`],
  [/(?:Url|Image)$/, () => `https://example.com/${word()}`],
  [/^DomainName$/, () => `${word()}.example.com`],
  [/^DomainSuffix$/, oneOf('com|net|org')],
  [/^Semver$/, () => many(3, () => randomInt(10), '.')],
  [/^MimeType$/, oneOf('text/plain|image/png|application/pdf')],
  [/FileName$/, () => `${word()}.txt`],
  [/FileExt$/, oneOf('txt|png|pdf')],
  [/Path$/, () => `/${many(2, word, '/')}`],
  [/^LoremSlug$/, () => many(3, word, '-')],
  [/^LoremSentence$/, sentence],
  [/^Lorem(?:Sentences|Paragraphs?|Text|Lines)$/, () => many(3, sentence, ' ')],
  [/Words$|Phrase$|^Bs$/, () => many(3, word, ' ')],
  [/^(?:Full|Company|Product|Street|BankAccount|Currency)Name$|^JobTitle$/, () => many(2, name, ' ')],
  [/Word$|Noun$|[vV]erb$|^Bs|^Adjective$|^Database|FileType$/, word],
  [/^(?:First|Last)Name$|^(?:Name|Job|Product|Company|CatchPhrase)|^(?:City|Department|Abbreviation|UserAgent)$/, name],
];

/** Undefined for a name that Postman does not have. */
export function dynamicValue(variable: string): ReturnType<Maker> | undefined {
  if (variable === '$guid') return randomUUID();
  if (variable === '$timestamp') return Math.round(Date.now() / 1000);
  if (variable === '$isoTimestamp') return new Date().toISOString();
  const [, kind] = /^\$random(\w+)$/.exec(variable) ?? [];
  return kind && RANDOM.find(([names]) => names.test(kind))?.[1]();
}
