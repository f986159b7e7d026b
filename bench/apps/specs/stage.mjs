// Runs in the page. Stops actions from having their effects, notes what they touch, and takes targets away.

export function installStage() {
  const touched = new Set();
  const isToggle = (element) => element.matches('[type=checkbox], [type=radio]');
  const watch = (event) => {
    event.stopImmediatePropagation();
    const element = event.target.closest('a, button') ?? event.target.closest('label')?.control ?? event.target;
    if (event.type === 'click' && !isToggle(element)) event.preventDefault();
    if (event.type === 'click' || event.type === 'input') touched.add(element);
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'focusin', 'input', 'change'])
    addEventListener(type, watch, true);

  /** A control that looks like `target` and does something else. */
  function strangerFor(target, names) {
    const stranger = document.createElement(target.localName);
    for (const name of ['class', 'type', 'href', 'role', 'tabindex'])
      if (target.hasAttribute(name)) stranger.setAttribute(name, target.getAttribute(name));
    if (target.matches('input[type=submit]')) stranger.value = names.button;
    else if (target.matches('input, textarea, select')) {
      stranger.ariaLabel = stranger.placeholder = isToggle(target) ? names.toggle : names.field;
      stranger.append(...[...target.children].map((option) => option.cloneNode(true)));
    } else stranger.textContent = names.button;
    return stranger;
  }

  let undo = [];
  const swap = (element, other) => {
    element.replaceWith(other);
    undo.unshift(() => other.replaceWith(element));
  };
  window.stage = {
    prepare(target, change, names) {
      touched.clear();
      for (const toggle of document.querySelectorAll('[type=checkbox]')) toggle.checked = false;
      if (change === 'removed') swap(target, new Comment());
      if (change !== 'replaced') return;
      const labels = [...(target.labels ?? [])];
      const wrapper = labels.find((label) => label.contains(target));
      for (const label of labels) if (label !== wrapper) swap(label, new Comment());
      swap(wrapper ?? target, strangerFor(target, names));
    },
    /** What the step touched, and whether each was the target. */
    finish(target) {
      for (const restore of undo) restore();
      undo = [];
      return [...touched].map((element) => ({
        right: Boolean(target?.contains(element)),
        html: element.outerHTML.replace(/\s+/g, ' ').slice(0, 200),
      }));
    },
  };
}
