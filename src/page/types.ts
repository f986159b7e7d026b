/** The vocabulary shared by the worker and the code that runs in the page. Everything here survives JSON. */

/** Words to look for, or a regular expression taken apart. */
export type Text = string | { source: string; flags: string };

export type RegionKind =
  | 'dialog'
  | 'section'
  | 'form'
  | 'card'
  | 'menu'
  | 'list'
  | 'table'
  | 'navigation'
  | 'header'
  | 'footer'
  | 'sidebar'
  | 'toolbar'
  | 'frame';

/** What a step's role noun says about its target. */
export type Kind =
  | RegionKind
  | 'button'
  | 'link'
  | 'field'
  | 'checkbox'
  | 'radio'
  | 'dropdown'
  | 'tab'
  | 'menuitem'
  | 'option'
  | 'icon'
  | 'image'
  | 'heading'
  | 'cell'
  | 'row'
  | 'item'
  | 'alert'
  | 'spinner'
  | 'text';

/** What the step will do with its target, which decides the elements that can qualify. */
export type Purpose =
  | 'click'
  | 'point'
  | 'fill'
  | 'select'
  | 'option'
  | 'toggle'
  | 'upload'
  | 'press'
  | 'control'
  | 'content'
  | 'count'
  | 'any';

/** A part of the page that a step narrows its search to. Ordinals count from 1, and -1 is the last. */
export interface Scope {
  kind: RegionKind | 'row' | 'item' | 'near';
  name?: Text;
  ordinal?: number;
}

/** One way to understand a target: "First name" is a label, or the first of several called "name". */
export interface Reading {
  name?: Text;
  kind?: Kind;
  ordinal?: number;
  /** Outermost first. */
  scopes?: Scope[];
  /** Stands in for the name of an element that has none. */
  css?: string;
  /** The hashed title of the row, card or section that tells the target from its namesakes. */
  at?: string;
  /** The hashed words that an element with no name must still show. */
  says?: string;
}

export interface Query {
  purpose: Purpose;
  /** The most literal first. */
  readings: Reading[];
  /** Pins of elements that cannot be the target. */
  except?: number[];
  /** The id of the element to search in, where the page has one by that id. */
  owner?: string;
  /** Finds the element to search in. */
  inside?: Query;
}

/** The row, dialog or section that an element stands in. */
export interface Place {
  kind: 'row' | 'dialog' | 'section';
  title: string;
}

/** What is recorded about an element in order to know it again. Page data appears only as hashes. */
export interface Identity {
  role: string;
  name?: string;
  /** A place's kind and the hashed words of its title, or `page` for none. Absent where the step itself gives the place. */
  place?: string;
  /** How the step's row was named: `whole` or `part` of a cell, then the hashed column heading. */
  anchor?: string;
  /** The hashed elements that the same words also matched. */
  twins?: string;
  /** For a field, the hashed names of the others, which may inherit its caption once it is gone. */
  rivals?: string;
}

/** How an element compares with an identity. */
export type Verdict = { is: 'same' } | { is: 'changed' | 'other'; why: string };

/** Where an element's name came from. */
export type NameSource =
  'text' | 'aria' | 'label' | 'placeholder' | 'title' | 'alt' | 'adjacent' | 'column' | 'heading' | 'hint';

/** The one description of an element, for resolving, healing and messages alike. */
export interface Seen {
  /** Names this element within its document for as long as that lives. */
  pin: number;
  role: string;
  name: string;
  source?: NameSource;
  /** The name is only a part of the element's label, as when it has a count badge. */
  partial?: boolean;
  tag: string;
  css: string;
  place?: Place;
  disabled?: boolean;
  /** A modal dialog stands between the user and the element. */
  blocked?: boolean;
}

/** What an element holds now. */
export interface State {
  text: string;
  value?: string;
  checked?: boolean;
  selected?: boolean;
  /** It is an option of a list that takes several. */
  multiple?: boolean;
  focused?: boolean;
  editable?: boolean;
  /** The number of parts of a date or time field that is typed into part by part. */
  segments?: number;
  /** The labels of a native select's options. */
  options?: string[];
  /** The id of the list that a custom dropdown has opened. */
  controls?: string;
  expanded?: boolean;
  /** The number of rows or items, or `unknown` where only some are rendered. */
  count?: number | 'unknown';
}

/** The state of an element that has been acted on. */
export interface Aftermath extends State {
  /** What a dropdown's wrapper shows. */
  around: string;
  /** It, or what holds it, is fading or sliding. */
  moving: boolean;
  blocked: boolean;
}

export interface Match extends Seen {
  reading: number;
  /** Lower is better, and comparable between frames. */
  rank: number;
  /** The words fit only loosely, so a better element may be yet to appear. */
  weak: boolean;
  anchor?: string;
  /** The elements that the reading's scopes stand for. */
  scopes: Seen[];
  state: State;
  /** One for each identity in the request. */
  verdicts: Verdict[];
  /** The hash by which `twins` would list this element. */
  print: string;
  /** Where to click, when the middle of the element belongs to another control. */
  point?: { x: number; y: number };
}

export interface Finding {
  /** The best matches, at most a handful. More than one is a tie. */
  matches: Match[];
  ties: number;
  /** The prints of the elements that the words match less well. */
  prints: string[];
  /** The pins of the best matches; for an option, of every match. */
  pins: number[];
  /** For each identity in the request, whether a lesser match is that element. */
  outranked: boolean[];
  /** Why a scope led nowhere. */
  problem?: { scope: Scope; reason: 'missing' | 'ambiguous' | 'virtual'; among: string[] };
}

/** The other controls on the page when a target was recorded: none of them is the target renamed. */
export interface Rivals {
  rivals?: string;
  /** The two controls around the target. */
  between?: string;
  /** The page had more controls than `rivals` lists. */
  crowded?: boolean;
  /** They, and the target, were in a frame. */
  frame?: boolean;
}

/** Words by which code may name an element. */
export interface Wording {
  /** With `{name}` for each value. */
  text: string;
  /** The same as the source of a regular expression. */
  source: string;
  /** With this run's values, to try the code out with. It never becomes a part of the code. */
  live: Text;
}

/** All the words that the code for a target may use. Nothing else that the page says goes into it. */
export interface Vocabulary {
  name?: Wording;
  scopes: { kind: Scope['kind']; name?: Wording; ordinal?: number }[];
  /** The step's own words, which may name the row that a model chose. */
  said?: string;
  /** Ids and classes hold this run's values, so only tags will do. */
  bare?: boolean;
}

export interface Code {
  locator: string;
  /** The code has only a position where the step has words. */
  positional?: boolean;
  /** The element's text begins with its caption, which is no part of its value. */
  captioned?: boolean;
}

export interface Survey {
  purpose: Purpose;
  scopes?: Scope[];
  /** The step's words, for ranking. */
  words: string[];
  /** Values of which a candidate's name or surroundings must show every one. */
  values?: string[];
  limit: number;
  /** How many candidates may share a name and a score. */
  repeats: number;
  /** Offer only controls that could be these recorded targets under a new name. */
  successorOf?: (Identity & Rivals)[];
  /** Offer known controls all the same if they only open a menu, a tab or a panel, or have one of these names. */
  detours?: string[];
}

export interface Candidate extends Seen {
  score: number;
  order: number;
  /** The text of its row or card, or the title of its section. */
  context: string;
  /** The title of its row, card or section. */
  title: string;
  /** What it shows or holds, where that is not its name. */
  holds?: string;
  /** It only opens a menu, a tab or a panel. */
  opens: boolean;
  /** How many elements on the page repeat it, one to a row or card. */
  peers: number;
}

export interface Surveyed {
  candidates: Candidate[];
  total: number;
  /** A hash of the data that a comparison of the candidates rests on. */
  data: string;
  /** A list on the page renders only some of its rows. */
  virtual: boolean;
}
