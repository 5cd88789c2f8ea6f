// The frame round every view: its message line, its tooltip, and its line to the kernel.

import { answersAhead, requestId } from "./ahead.js";
import { asSentence, fill, h } from "./dom.js";

const PATIENCE = 500; // milliseconds before we say that we are waiting

/**
 * Turn `build(frame)` into an anywidget module. `build` adds its elements to `frame.root`, and
 * returns the function that draws the widget's data.
 */
export function widget(build) {
  return {
    render({ model, el }) {
      const frame = new Frame(model);
      const draw = build(frame);
      const update = () => {
        const data = model.get("data");
        Object.assign(frame.meanings, data.meanings);
        frame.say(data.message, data.failed);
        frame.tip.hidden = true;
        frame.ahead.reset();
        draw(data);
      };
      const receive = (reply) => frame.receive(reply);
      model.on("change:data", update);
      model.on("msg:custom", receive);
      if (frame.options.about) frame.root.append(h("p.hw-note.hw-about", {}, frame.options.about));
      frame.root.append(frame.tip);
      el.append(frame.root);
      update();
      return () => {
        frame.ahead.reset();
        model.off("change:data", update);
        model.off("msg:custom", receive);
      };
    },
  };
}

class Frame {
  meanings = Object.create(null);
  pending = new Map();
  queued = new Map();
  isInView = false;
  message = h("p.hw-message", { role: "status" });
  tip = h("div.hw-tip", { role: "tooltip", hidden: true });

  constructor(model) {
    this.model = model;
    this.options = model.get("options");
    this.root = h("div.hw.tex2jax_ignore.mathjax_ignore", {
      role: "group",
      "aria-label": this.options.title,
      onpointerover: (event) => this.explain(event.target.closest("[data-label]")),
      onpointerleave: () => this.explain(null),
      onfocusin: ({ target }) => this.explain(target.matches(":focus-visible") && labelled(target)),
      onfocusout: () => this.explain(null),
      onkeydown: (event) => this.keepKey(event),
    });
    this.ahead = answersAhead(
      (request) => model.send(request),
      () => this.isInView && this.pending.size === 0,
    );
    new IntersectionObserver((changes) => {
      this.isInView = changes.at(-1).isIntersecting;
      this.ahead.resume();
    }).observe(this.root);
  }

  say(line, isProblem = false) {
    fill(this.message, line ? asSentence(line) : null).classList.toggle(
      "hw-problem",
      Boolean(line && isProblem),
    );
  }

  /**
   * Have the widget's method `ahead_ACTION` answer for each of these lists of arguments, in idle
   * moments. The answers last until the data changes, or an action with no such method is taken.
   */
  prepare(action, all) {
    this.ahead.want(action, all);
  }

  /**
   * Call the widget's method `on_ACTION`, and pass its result to `then`. While one request for an
   * action is under way, only the newest of those that follow is kept, so a view never lags.
   */
  ask(action, args = [], then = () => {}) {
    const prepared = this.pending.size === 0 && this.ahead.replyTo(action, args);
    if (prepared) {
      this.model.send({ action, arguments: args }); // the kernel follows, and need not reply
      return queueMicrotask(() => this.deliver(prepared, then));
    }
    if (this.awaits(action)) {
      this.queued.set(action, [args, then]);
      return;
    }
    const id = requestId();
    const timer = setTimeout(() => this.root.classList.add("hw-waiting"), PATIENCE);
    this.pending.set(id, { action, then, timer });
    this.root.setAttribute("aria-busy", "true");
    this.model.send({ id, action, arguments: args });
  }

  /** Is a request for any of these actions under way? */
  awaits(...actions) {
    return [...this.pending.values()].some(({ action }) => actions.includes(action));
  }

  receive(reply) {
    const { id } = reply;
    this.ahead.hear(reply);
    if (!this.pending.has(id)) return;
    const { action, then, timer } = this.pending.get(id);
    const next = this.queued.get(action);
    clearTimeout(timer);
    this.pending.delete(id);
    this.queued.delete(action);
    if (next) this.ask(action, ...next);
    if (this.pending.size === 0) {
      this.root.classList.remove("hw-waiting");
      this.root.removeAttribute("aria-busy");
    }
    if (!next) this.deliver(reply, then);
  }

  deliver({ result, meanings, error }, then) {
    if (error) return this.say(error, true);
    const data = this.model.get("data");
    this.say(data.message, data.failed);
    Object.assign(this.meanings, meanings);
    then(result);
  }

  explain(element) {
    const meaning = element && this.meanings[element.dataset.label];
    this.tip.hidden = !meaning;
    if (!meaning) return;
    fill(this.tip, h("b", {}, element.dataset.label), " ", meaning).style.left = 0;
    const [box, root] = [element.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const left = box.left + box.width / 2 - root.left - this.tip.offsetWidth / 2;
    const above = box.top - root.top - this.tip.offsetHeight - 6;
    this.tip.style.left = `${Math.max(4, Math.min(left, root.width - this.tip.offsetWidth - 6))}px`;
    this.tip.style.top = `${above > 0 ? above : box.bottom - root.top + 6}px`;
  }

  /** Plain keys are ours: to the notebook, "d d" deletes the cell. Shift+Enter still runs it. */
  keepKey(event) {
    if (event.key === "Escape") return this.explain(null);
    const runsCell = event.key === "Enter" && (event.shiftKey || event.altKey);
    if (!runsCell && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  }
}

function labelled(element) {
  return element.matches("[data-label]") ? element : element.querySelector(":scope > [data-label]");
}
