// The browser as the scripts use it: selectors, the page's own events, and the libraries.

/** The element that a selector finds, going by its tag: "#sale select[name=method]" finds a select. */
type ElementFor<Selector extends string> = Selector extends `${infer Before}[${string}]${infer After}`
  ? ElementFor<`${Before}${After}`>
  : Selector extends `${infer Before}(${string})${infer After}`
    ? ElementFor<`${Before}${After}`>
    : Selector extends `${infer First}, ${infer Rest}`
      ? ElementFor<First> | ElementFor<Rest>
      : Selector extends `${string} ${infer Last}`
        ? ElementFor<Last>
        : ElementNamed<UpTo<UpTo<UpTo<Selector, ".">, "#">, ":">>;
type UpTo<Text, Mark extends string> = Text extends `${infer Start}${Mark}${string}` ? Start : Text;
type ElementNamed<Tag> = Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement;

interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): ElementFor<Selector> | null;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<ElementFor<Selector>>;
}

interface Element {
  closest<Selector extends string>(selector: Selector): ElementFor<Selector> | null;
}

/** An event as `on` passes it. Selects and text areas are treated as inputs. */
type DelegatedEvent<Name extends keyof DocumentEventMap> = DocumentEventMap[Name] & {
  target: Name extends "input" | "change" ? HTMLInputElement : HTMLElement;
};

/** What `make` accepts as a child. Empty values are left out. */
type Child = Node | string | false | 0 | null | undefined | Child[];

/** Writes a number of chips in the tournament's locale. */
type FormatChips = (amount: number) => string;

type Figures = import("../../shuffleup/static/web/readout.js").Figures;

interface WindowEventMap {
  /** The live regions have been brought up to date from this copy of the page. */
  refreshed: CustomEvent<Document>;
}

interface GlobalEventHandlersEventMap {
  /** These figures have been written into the element. */
  painted: CustomEvent<Figures>;
  "htmx:confirm": CustomEvent<HtmxRequest & { triggeringEvent?: Event }>;
  "htmx:configRequest": CustomEvent<HtmxRequest & { parameters: Record<string, string | string[] | undefined> }>;
  "htmx:beforeRequest": CustomEvent<HtmxExchange>;
  "htmx:beforeSend": CustomEvent<HtmxExchange>;
  "htmx:beforeSwap": CustomEvent<HtmxExchange & { shouldSwap: boolean; isError: boolean; swapOverride?: string }>;
  "htmx:afterSwap": CustomEvent<HtmxExchange>;
  "htmx:oobBeforeSwap": CustomEvent<HtmxExchange>;
  "htmx:oobAfterSwap": CustomEvent<HtmxExchange>;
  "htmx:afterRequest": CustomEvent<HtmxExchange>;
  "htmx:sendError": CustomEvent<HtmxExchange>;
  "htmx:timeout": CustomEvent<HtmxExchange>;
}

interface HtmxRequest {
  elt: HTMLElement;
  verb: string;
  path: string;
}

interface HtmxExchange {
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequest;
  target: HTMLElement;
}

/** Loaded only by pages that give commands. */
declare var htmx: {
  ajax(verb: string, path: string, context: { source: Element; target?: Element; values?: object }): Promise<void>;
  process(element: Element): void;
  trigger(element: Element, name: string): void;
};

declare var Idiomorph: {
  morph(
    old: Element,
    replacement: Element | string,
    options: {
      morphStyle: "innerHTML" | "outerHTML";
      callbacks: { beforeAttributeUpdated(name: string, element: Element): boolean };
    },
  ): void;
};

/** Loaded only by pages for TVs. */
declare function morphdom(
  old: Element,
  replacement: Element,
  options: { onBeforeElUpdated(old: HTMLElement, fresh: HTMLElement): boolean },
): void;

/** Loaded with keep-awake.js. */
declare class NoSleep {
  enabled: boolean;
  noSleepVideo?: HTMLVideoElement;
  enable(): Promise<void>;
}

interface Document {
  webkitFullscreenElement?: Element;
  webkitExitFullscreen(): void;
}

interface HTMLElement {
  webkitRequestFullscreen?(): void;
}

interface Navigator {
  /** Safari only. */
  audioSession?: { type: string };
}
