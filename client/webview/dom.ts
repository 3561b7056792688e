/** An element to be. Its strings only ever become text or attribute values, never markup. */
export interface Sketch {
  readonly tag: keyof HTMLElementTagNameMap;
  readonly traits: Traits;
  readonly content: string | readonly Sketch[];
}

export interface Traits {
  /** Tells it from its siblings. Without one, the class does. */
  readonly key?: string;
  readonly class?: string;
  readonly attributes?: Readonly<Record<string, string | undefined>>;
  /** Becomes the CSS variable --size. The content policy forbids a style attribute, but not this. */
  readonly size?: number;
  /** Of an input. Without one, what the user entered stays. */
  readonly value?: string;
  readonly onClick?: () => void;
  readonly onInput?: (input: HTMLInputElement) => void;
}

type Child = Sketch | false | undefined;

export const sketch = (
  tag: Sketch['tag'],
  traits: Traits,
  content: string | readonly Child[] = [],
): Sketch => ({
  tag,
  traits,
  content: typeof content === 'string' ? content : content.filter((child) => !!child),
});

export const text = (name: string, content: string): Sketch =>
  sketch('span', { class: name }, content);

export const classes = (...names: (string | false | undefined)[]): string =>
  names.filter(Boolean).join(' ');

const drawn = new WeakMap<Element, { id: string; traits: Traits }>();

function apply(element: HTMLElement, traits: Traits, before: Traits = {}): void {
  const { attributes, size, value, onClick, onInput } = traits;
  if (traits.class !== before.class) element.className = traits.class ?? '';
  for (const name of Object.keys({ ...before.attributes, ...attributes })) {
    const wanted = attributes?.[name];
    if (wanted === undefined) element.removeAttribute(name);
    else if (wanted !== before.attributes?.[name]) element.setAttribute(name, wanted);
  }
  if (size !== before.size) element.style.setProperty('--size', String(size ?? ''));
  element.onclick = onClick ?? null;
  if (element instanceof HTMLInputElement) {
    const show = (): void => {
      if (value !== undefined && value !== element.value) element.value = value;
    };
    // A field that the user has just emptied is on its way to another value.
    if (element !== document.activeElement || element.validity.valid) show();
    element.onblur = show;
    element.oninput = () => onInput?.(element);
  }
}

function identify(sketches: readonly Sketch[]): Map<string, Sketch> {
  const counts = new Map<string, number>();
  return new Map(
    sketches.map((each) => {
      const name = `${each.tag} ${each.traits.key ?? each.traits.class ?? ''}`;
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return [`${count} ${name}`, each];
    }),
  );
}

function patch(parent: HTMLElement, content: Sketch['content']): void {
  if (typeof content === 'string') {
    if (parent.textContent !== content) parent.textContent = content;
    return;
  }
  const wanted = identify(content);
  const kept = new Map<string, HTMLElement>();
  for (const node of [...parent.childNodes]) {
    const id = node instanceof HTMLElement && drawn.get(node)?.id;
    if (id && wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, each] of wanted) {
    const element = kept.get(id) ?? document.createElement(each.tag);
    apply(element, each.traits, drawn.get(element)?.traits);
    drawn.set(element, { id, traits: each.traits });
    patch(element, each.content);
    if (element === next) next = element.nextSibling;
    else parent.insertBefore(element, next);
  }
}

/** Changes the elements that are there, so that a drag, a hover and the focus outlive an update. */
export function draw(root: HTMLElement, content: readonly Sketch[]): void {
  const focused = document.activeElement;
  patch(root, content);
  // An element loses the focus when it moves among its siblings.
  if (focused instanceof HTMLElement && focused !== document.activeElement && document.hasFocus())
    focused.focus({ preventScroll: true });
}
