/** The methods of Playwright's by which a test names an element. */

export const MAKES_LOCATOR = /^(?:getBy[A-Z]\w+|locator|frameLocator|contentFrame|filter|first|last|nth|and|or)$/;

/** A test starts one of these before the action that it waits for. */
export const WAITS = /^waitFor(?:Request|Response|Event)$/;

/** On a page or a frame, these take a selector as their first argument. */
export const TAKES_SELECTOR =
  /^(?:(?:dbl)?click|tap|fill|type|press|(?:un)?check|setChecked|selectOption|setInputFiles|hover|focus|waitForSelector|textContent|innerText|inputValue|getAttribute)$/;
